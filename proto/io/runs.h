#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace pg {

/// Cuts a list between each two neighbours that `stayApart`.
template <typename T, typename StayApart>
std::vector<std::span<T>> runsOf(std::span<T> list, const StayApart& stayApart) {
    std::vector<std::span<T>> runs;
    for (; !list.empty(); list = list.subspan(runs.back().size())) {
        const auto last = std::adjacent_find(list.begin(), list.end(), stayApart);
        runs.emplace_back(list.begin(), last == list.end() ? last : last + 1);
    }
    return runs;
}

} // namespace pg
