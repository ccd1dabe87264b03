#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace pg {

/// Finds the numbers that were filed under a hash, in nine bytes for each. It keeps half of each hash, so now
/// and then it also gives a number that was filed under another.
class HashIndex {
public:
    struct Entry {
        std::uint32_t number = 0;
        std::uint32_t half = 0;
    };

    void reserve(std::size_t count) { m_entries.reserve(count); }
    void add(std::uint64_t hash, std::uint32_t number) {
        m_entries.push_back({number, static_cast<std::uint32_t>(mixed(hash))});
    }

    /// Call this between the last add() and the first of().
    void seal() {
        std::ranges::sort(m_entries, {},
                          [](Entry entry) { return std::uint64_t{entry.half} << 32 | entry.number; });
        m_bucketEnds.assign(m_entries.size() / 8 + 2, 0);
        for (const Entry entry : m_entries)
            ++m_bucketEnds[bucketOf(entry.half)];
        std::partial_sum(m_bucketEnds.begin(), m_bucketEnds.end(), m_bucketEnds.begin());
    }

    /// In ascending order.
    std::span<const Entry> of(std::uint64_t hash) const {
        const std::uint64_t half = mixed(hash);
        const auto first = m_entries.begin() + m_bucketEnds[bucketOf(half) - 1];
        const auto last = m_entries.begin() + m_bucketEnds[bucketOf(half)];
        return {std::partition_point(first, last, [&](Entry entry) { return entry.half < half; }),
                std::partition_point(first, last, [&](Entry entry) { return entry.half <= half; })};
    }

    /// 32 bits that depend on all of the hash.
    static std::uint64_t mixed(std::uint64_t hash) { return (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U >> 32; }

private:
    /// Counted from 1.
    std::size_t bucketOf(std::uint64_t half) const { return 1 + (half * (m_bucketEnds.size() - 1) >> 32); }

    std::vector<Entry> m_entries;
    std::vector<std::uint32_t> m_bucketEnds;
};

} // namespace pg
