#pragma once

#include "proto/io/result.h"

#include <string_view>
#include <vector>

namespace pg {

/// Names kept as 64-bit hashes, which for a million of them is several times quicker and smaller. Two names
/// in a million share a hash in one set of thirty million.
class NameHashes {
public:
    static std::uint64_t hash(std::string_view name) { return std::hash<std::string_view>()(name) | 1; }

    explicit NameHashes(Count expected = 0);

    bool empty() const { return m_size == 0; }

    /// False when it was there. A hash is never 0.
    bool insert(std::uint64_t hash);
    bool contains(std::uint64_t hash) const { return m_table[placeOf(hash)] != 0; }

private:
    std::size_t placeOf(std::uint64_t hash) const;

    std::vector<std::uint64_t> m_table;
    std::size_t m_size = 0;
};

} // namespace pg
