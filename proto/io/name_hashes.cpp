#include "proto/io/name_hashes.h"

#include <bit>
#include <utility>

namespace pg {

NameHashes::NameHashes(Count expected) : m_table(std::bit_ceil(2 * static_cast<std::size_t>(expected) + 8)) {}

std::size_t NameHashes::placeOf(std::uint64_t hash) const {
    const std::size_t mask = m_table.size() - 1;
    std::size_t place = (hash >> 1) & mask;
    while (m_table[place] != 0 && m_table[place] != hash)
        place = (place + 1) & mask;
    return place;
}

bool NameHashes::insert(std::uint64_t hash) {
    if (2 * m_size >= m_table.size()) {
        for (const std::uint64_t old : std::exchange(m_table, std::vector<std::uint64_t>(2 * m_table.size())))
            if (old != 0)
                m_table[placeOf(old)] = old;
    }
    const bool isNew = std::exchange(m_table[placeOf(hash)], hash) == 0;
    m_size += isNew ? 1 : 0;
    return isNew;
}

} // namespace pg
