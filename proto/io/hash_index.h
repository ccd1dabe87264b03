#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <ranges>
#include <vector>

namespace pg {

/// Finds the numbers that were filed under a hash, in nine bytes for each. It keeps half of each hash, so
/// now and then it also gives a number that was filed under another.
class HashIndex {
public:
    void reserve(std::size_t count) { m_entries.reserve(count); }
    void add(std::uint64_t hash, std::uint32_t number) { m_entries.push_back(mixed(hash) << 32 | number); }

    /// Call this between the last add() and the first of().
    void seal() {
        std::ranges::sort(m_entries);
        m_bucketEnds.assign(m_entries.size() / 8 + 2, 0);
        for (const std::uint64_t entry : m_entries)
            ++m_bucketEnds[bucketOf(entry >> 32)];
        std::partial_sum(m_bucketEnds.begin(), m_bucketEnds.end(), m_bucketEnds.begin());
    }

    /// In ascending order.
    auto of(std::uint64_t hash) const {
        const auto halfOf = [](std::uint64_t entry) { return entry >> 32; };
        const std::size_t bucket = bucketOf(mixed(hash));
        return std::ranges::equal_range(m_entries.begin() + m_bucketEnds[bucket - 1],
                                        m_entries.begin() + m_bucketEnds[bucket], mixed(hash), {}, halfOf) |
               std::views::transform([](std::uint64_t entry) { return static_cast<std::uint32_t>(entry); });
    }

    /// 32 bits that depend on all of the hash.
    static std::uint64_t mixed(std::uint64_t hash) { return (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U >> 32; }

private:
    /// Counted from 1.
    std::size_t bucketOf(std::uint64_t half) const { return 1 + (half * (m_bucketEnds.size() - 1) >> 32); }

    std::vector<std::uint64_t> m_entries;
    std::vector<std::uint32_t> m_bucketEnds;
};

} // namespace pg
