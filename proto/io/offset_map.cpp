#include "proto/io/offset_map.h"

#include "proto/io/varint.h"

#include <algorithm>

namespace pg {

OffsetMap::OffsetMap(std::span<const Splice> splices) {
    m_shifts.reserve(splices.size());
    Offset growth = 0;
    for (const Splice& splice : splices) {
        const Offset begin = splice.range.begin + growth;
        if (!splice.parts.empty())
            m_parts.emplace_back(m_shifts.size(), splice.parts);
        m_shifts.push_back({splice.range, {begin, begin + splice.newSize()}});
        growth += splice.newSize() - splice.range.size();
    }
}

/// Three varints for each: the gap before it, its old size and its new size.
std::string OffsetMap::partsFor(std::span<const Splice> splices) {
    std::string parts;
    Offset at = splices.front().range.begin;
    for (const Splice& splice : splices) {
        for (const Offset number : {splice.range.begin - at, splice.range.size(), splice.newSize()})
            appendVarint(parts, number);
        at = splice.range.end;
    }
    return parts;
}

void OffsetMap::forEachPart(const std::function<void(const Shift&)>& visit) const {
    auto joined = m_parts.begin();
    std::string scratch;
    for (std::size_t i = 0; i < m_shifts.size(); ++i) {
        if (joined == m_parts.end() || joined->first != i) {
            visit(m_shifts[i]);
            continue;
        }
        std::string_view rest = joined++->second.span().view(scratch);
        const auto next = [&] {
            std::uint64_t number = 0;
            rest.remove_prefix(readVarint(rest, number));
            return static_cast<Offset>(number);
        };
        for (Offset before = m_shifts[i].before.begin, after = m_shifts[i].after.begin; !rest.empty();) {
            const Offset gap = next();
            Offset oldSize = next();
            Offset newSize = next();
            if (m_isInverted)
                std::swap(oldSize, newSize);
            before += gap + oldSize;
            after += gap + newSize;
            visit({{before - oldSize, before}, {after - newSize, after}});
        }
    }
}

OffsetMap OffsetMap::inverted() const {
    OffsetMap inverse = *this;
    inverse.m_isInverted = !m_isInverted;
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
