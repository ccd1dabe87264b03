#include "proto/io/name_hashes.h"

#include "proto/io/hash_index.h"

#include <utility>

namespace pg {

NameHashes::NameHashes(Count expected) : m_table(expected + expected / 2 + 8) {}

std::size_t NameHashes::placeOf(std::uint64_t hash) const {
    std::size_t place = HashIndex::mixed(hash) * m_table.size() >> 32;
    while (m_table[place] != 0 && m_table[place] != hash)
        place = place + 1 == m_table.size() ? 0 : place + 1;
    return place;
}

bool NameHashes::insert(std::uint64_t hash) {
    if (m_size + m_size / 2 + 2 >= m_table.size()) {
        for (const std::uint64_t old : std::exchange(m_table, std::vector<std::uint64_t>(2 * m_table.size())))
            if (old != 0)
                m_table[placeOf(old)] = old;
    }
    const bool isNew = std::exchange(m_table[placeOf(hash)], hash) == 0;
    m_size += isNew ? 1 : 0;
    return isNew;
}

} // namespace pg
