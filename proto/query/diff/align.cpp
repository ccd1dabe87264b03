#include "proto/query/diff/align.h"

#include "proto/io/hash_index.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace pg {
namespace {

using Anchor = std::pair<Count, Count>;

void addGap(std::vector<Gap>& gaps, const Gap& gap) {
    if (gap.left.empty() && gap.right.empty())
        return;
    if (!gaps.empty() && gaps.back().left.end == gap.left.begin && gaps.back().right.end == gap.right.begin)
        gaps.back() = {{gaps.back().left.begin, gap.left.end}, {gaps.back().right.begin, gap.right.end}};
    else
        gaps.push_back(gap);
}

/// The longest chain of anchors, which are in order on the left, that is also in order on the right.
std::vector<Anchor> longestChain(const std::vector<Anchor>& anchors) {
    std::vector<Count> tails;
    std::vector<Count> previous(anchors.size());
    for (Count i = 0; i < std::ssize(anchors); ++i) {
        const auto place = std::ranges::lower_bound(tails, anchors[i].second, {},
                                                    [&](Count tail) { return anchors[tail].second; });
        previous[i] = place == tails.begin() ? -1 : *std::prev(place);
        (place == tails.end() ? tails.emplace_back() : *place) = i;
    }
    std::vector<Anchor> chain;
    for (Count i = tails.empty() ? -1 : tails.back(); i >= 0; i = previous[i])
        chain.push_back(anchors[i]);
    std::ranges::reverse(chain);
    return chain;
}

class Aligner {
public:
    Aligner(Hashes left, Hashes right, Count mostCandidates)
        : m_left(left), m_right(right), m_mostCandidates(mostCandidates) {}

    std::vector<Gap> run(Gap gap) {
        gap = trimmed(gap);
        if (!tryShortest(gap))
            alignByAnchors(gap);
        return std::move(m_gaps);
    }

private:
    /// To save time and memory, a long gap looks for anchors among only one in so many hashes.
    std::uint64_t sparsenessOf(const Gap& gap) const {
        return 1 + std::max(gap.left.size(), gap.right.size()) / m_mostCandidates;
    }

    void alignByAnchors(const Gap& gap) {
        std::vector<Anchor> anchors = longestChain(uniqueMatches(gap));
        const bool hasAnchors = !anchors.empty();
        anchors.emplace_back(gap.left.end, gap.right.end);
        Anchor from{gap.left.begin, gap.right.begin};
        for (const auto& [left, right] : anchors) {
            const Gap between = trimmed({{from.first, left}, {from.second, right}});
            from = {left + 1, right + 1};
            if (hasAnchors && tryShortest(between))
                continue;
            if (sparsenessOf(gap) > 1 && sparsenessOf(between) == 1)
                alignByAnchors(between);
            else
                addGap(m_gaps, between);
        }
    }

    /// For each number of steps, how far along the left each diagonal got.
    using Trace = std::vector<std::vector<Count>>;

    Gap trimmed(Gap gap) const {
        const auto hasBoth = [&] { return !gap.left.empty() && !gap.right.empty(); };
        for (; hasBoth() && m_left[gap.left.begin] == m_right[gap.right.begin]; ++gap.right.begin)
            ++gap.left.begin;
        for (; hasBoth() && m_left[gap.left.end - 1] == m_right[gap.right.end - 1]; --gap.right.end)
            --gap.left.end;
        return gap;
    }

    /// After `steps` steps, entry `i` is the diagonal that took `i` from the left and the rest from the
    /// right.
    static bool cameFromRight(const std::vector<Count>& before, Count i) {
        return i == 0 || (i < std::ssize(before) && before[i - 1] < before[i]);
    }

    /// Myers's algorithm, which gives up once it has done work in proportion to the length.
    bool tryShortest(const Gap& gap) {
        if (gap.left.empty() || gap.right.empty()) {
            addGap(m_gaps, gap);
            return true;
        }
        constexpr Count mostSteps = 1500;
        Count budget = 10000 + 32 * (gap.left.size() + gap.right.size());
        Trace trace;
        for (Count steps = 0; steps <= mostSteps && budget > 0; ++steps) {
            std::vector<Count> reach(steps + 1);
            for (Count i = 0; i <= steps; ++i) {
                const Count start = steps == 0                       ? 0
                                    : cameFromRight(trace.back(), i) ? trace.back()[i]
                                                                     : trace.back()[i - 1] + 1;
                const Count diagonal = 2 * i - steps;
                reach[i] = slide(gap, start, diagonal);
                budget -= 1 + reach[i] - start;
                if (reach[i] == gap.left.size() && reach[i] - diagonal == gap.right.size()) {
                    addPath(gap, trace, i);
                    return true;
                }
            }
            trace.push_back(std::move(reach));
        }
        return false;
    }

    Count slide(const Gap& gap, Count x, Count diagonal) const {
        while (x < gap.left.size() && x - diagonal < gap.right.size() &&
               m_left[gap.left.begin + x] == m_right[gap.right.begin + x - diagonal])
            ++x;
        return x;
    }

    void addPath(const Gap& gap, const Trace& trace, Count i) {
        std::vector<Gap> backwards;
        for (Count steps = std::ssize(trace) - 1; steps >= 0; --steps) {
            const Count fromLeft = cameFromRight(trace[steps], i) ? 0 : 1;
            i -= fromLeft;
            const Count x = gap.left.begin + trace[steps][i];
            const Count y = gap.right.begin + trace[steps][i] - (2 * i - steps);
            backwards.push_back({{x, x + fromLeft}, {y, y + 1 - fromLeft}});
        }
        std::for_each(backwards.rbegin(), backwards.rend(), [&](const Gap& step) { addGap(m_gaps, step); });
    }

    static std::vector<std::pair<std::uint64_t, Count>> uniqueOnes(Hashes hashes, Range range,
                                                                   std::uint64_t sparseness) {
        std::vector<std::pair<std::uint64_t, Count>> all;
        for (Count i = range.begin; i < range.end; ++i) {
            // A value that fills the list would be as many candidates, where two are enough to rule it out.
            const bool isThirdInARow =
                all.size() > 1 && all.back().first == hashes[i] && all[all.size() - 2].first == hashes[i];
            if (HashIndex::mixed(hashes[i]) * sparseness >> 32 == 0 && !isThirdInARow)
                all.emplace_back(hashes[i], i);
        }
        std::ranges::sort(all);
        for (std::size_t i = 1; i < all.size(); ++i) {
            if (all[i].first == all[i - 1].first)
                all[i].second = all[i - 1].second = -1;
        }
        std::erase_if(all, [](const auto& entry) { return entry.second < 0; });
        return all;
    }

    std::vector<Anchor> uniqueMatches(const Gap& gap) const {
        const auto right = uniqueOnes(m_right, gap.right, sparsenessOf(gap));
        auto other = right.begin();
        std::vector<Anchor> matches;
        for (const auto& [hash, index] : uniqueOnes(m_left, gap.left, sparsenessOf(gap))) {
            while (other != right.end() && other->first < hash)
                ++other;
            if (other != right.end() && other->first == hash)
                matches.emplace_back(index, other->second);
        }
        std::ranges::sort(matches);
        return matches;
    }

    Hashes m_left;
    Hashes m_right;
    Count m_mostCandidates;
    std::vector<Gap> m_gaps;
};

Count differencesIn(const std::vector<Gap>& gaps) {
    Count sum = 0;
    for (const Gap& gap : gaps)
        sum += std::max(gap.left.size(), gap.right.size());
    return sum;
}

} // namespace

std::vector<Gap> align(Hashes left, Hashes right, const Gap& within) {
    return Aligner(left, right, std::numeric_limits<Count>::max()).run(within);
}

std::vector<Gap> alignValues(Hashes left, Hashes right) {
    const Gap whole{{0, std::ssize(left)}, {0, std::ssize(right)}};
    constexpr Count mostCandidates = 1 << 18;
    std::vector<Gap> shifted = Aligner(left, right, mostCandidates).run(whole);
    if (left.size() != right.size() ||
        std::inner_product(left.begin(), left.end(), right.begin(), Count{0}, std::plus(),
                           std::not_equal_to()) > differencesIn(shifted))
        return shifted;
    std::vector<Gap> inPlace;
    for (Count i = 0; i < std::ssize(left); ++i) {
        if (left[i] != right[i])
            addGap(inPlace, {{i, i + 1}, {i, i + 1}});
    }
    return inPlace;
}

} // namespace pg
