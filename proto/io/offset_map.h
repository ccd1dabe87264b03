#pragma once

#include "proto/io/rope.h"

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

    /// The map of the edit that undoes this one.
    OffsetMap inverted() const;

    /// Where a byte went; nothing when it was replaced.
    std::optional<Offset> map(Offset byte) const;

    /// Whether a splice overlaps the range or meets one of its ends.
    bool touches(Range range) const;

private:
    std::vector<Shift> m_shifts;
};

} // namespace pg
