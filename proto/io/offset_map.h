#pragma once

#include "proto/io/rope.h"

#include <functional>

namespace pg {

/// What an edit replaced: for each splice, its range before and its range after.
class OffsetMap {
public:
    struct Shift {
        Range before;
        Range after;
    };

    OffsetMap() = default;
    explicit OffsetMap(std::span<const Splice> splices);

    const std::vector<Shift>& shifts() const { return m_shifts; }
    bool empty() const { return m_shifts.empty(); }

    /// As shifts(), but with a joined splice taken apart. There may be many millions.
    void forEachPart(const std::function<void(const Shift&)>& visit) const;

    /// For Splice::parts.
    static std::string partsFor(std::span<const Splice> splices);

    /// The map of the edit that undoes this one.
    OffsetMap inverted() const;

    /// Where a byte went; nothing when it was replaced.
    std::optional<Offset> map(Offset byte) const;

    /// Whether a splice overlaps the range or meets one of its ends.
    bool touches(Range range) const;

private:
    std::vector<Shift> m_shifts;
    std::vector<std::pair<std::size_t, Rope>> m_parts; ///< By the index of their shift.
    bool m_isInverted = false;
};

} // namespace pg
