#include "proto/io/offset_map.h"

#include <algorithm>

namespace pg {

OffsetMap::OffsetMap(std::span<const Splice> splices) {
    m_shifts.reserve(splices.size());
    Offset growth = 0;
    for (const Splice& splice : splices) {
        const Offset begin = splice.range.begin + growth;
        m_shifts.push_back({splice.range, {begin, begin + splice.newSize()}});
        growth += splice.newSize() - splice.range.size();
    }
}

OffsetMap OffsetMap::inverted() const {
    OffsetMap inverse = *this;
    for (Shift& shift : inverse.m_shifts)
        std::swap(shift.before, shift.after);
    return inverse;
}

std::optional<Offset> OffsetMap::map(Offset byte) const {
    const auto next =
        std::ranges::partition_point(m_shifts, [&](const Shift& s) { return s.before.end <= byte; });
    if (next != m_shifts.end() && next->before.contains(byte))
        return std::nullopt;
    return next == m_shifts.begin() ? byte
                                    : byte + (std::prev(next)->after.end - std::prev(next)->before.end);
}

bool OffsetMap::touches(Range range) const {
    const auto next =
        std::ranges::partition_point(m_shifts, [&](const Shift& s) { return s.before.end < range.begin; });
    return next != m_shifts.end() && next->before.begin <= range.end;
}

} // namespace pg
