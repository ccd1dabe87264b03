#pragma once

#include "proto/document/scan/key_hashes.h"
#include "proto/syntax/block_ends.h"

namespace pg {

/// The sparse index of one rope. Reading from a cursor under a type always gives the same items, so a segment
/// serves any scan that arrives at its start, in this snapshot or, where an edit left it alone, in the next.
class ScanCache {
public:
    using Segments = std::shared_ptr<const std::vector<Segment>>;

    /// In order of position, and the longest first at one position; never null.
    Segments segments(const Body& body) const;

    /// Adds the segments of one level, which are in order. `replaced` is where they began before bundling.
    void remember(const Body& body, std::span<const Segment> segments, std::span<const Offset> replaced);

    BlockEnds& blockEnds() { return m_blockEnds; }
    CheckedMaps& checkedMaps() { return m_checkedMaps; }

    void inherit(const ScanCache& earlier, const OffsetMap& edit);

private:
    struct Entry {
        std::weak_ptr<const SchemaSet> schemas; ///< Once it is gone, another type may get the same address.
        Segments segments;
    };
    using Key = std::pair<const MessageType*, Syntax>;

    static Key keyOf(const Body& body);

    mutable std::mutex m_mutex;
    std::map<Key, Entry> m_entries;
    BlockEnds m_blockEnds;
    CheckedMaps m_checkedMaps;
};

} // namespace pg
