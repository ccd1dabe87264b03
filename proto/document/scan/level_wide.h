#pragma once

#include "proto/document/scan/level.h"
#include "proto/io/hash_index.h"

#include <atomic>

namespace pg {

struct Level::Wide {
    Segment whole;
    std::vector<Offset> overriddenEntries; ///< Where they begin, in order.

    /// Visits the leaves that may hold a key, in order, until `visit` returns false.
    void forEachLeafWith(std::uint64_t hash, const SlotKey& map,
                         const std::function<bool(const PlacedSegment&)>& visit) const;

private:
    mutable std::atomic<int> m_lookUps = 0;
    mutable std::once_flag m_indexing;
    mutable HashIndex m_leavesByKey;
};

} // namespace pg
