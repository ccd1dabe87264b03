#pragma once

#include "proto/document/scan/item.h"
#include "proto/syntax/block_ends.h"

namespace pg {

/// A few hundred consecutive items of a wide level, counted but not kept.
struct Segment {
    struct Contents {
        std::vector<SlotTotals> tallies;
        std::vector<std::uint64_t> keyHashes; ///< Of its map entries, in order.
        bool isReusable = true; ///< Not if it holds a singular field or damage, which levels keep whole.
    };

    Cursor begin;
    Cursor end;
    std::shared_ptr<const Contents> contents;
};

/// The sparse index of one rope. Reading from a cursor under a type always gives the same items, so a segment
/// serves any scan that arrives at its start, in this snapshot or, where an edit left it alone, in the next.
class ScanCache {
public:
    using Segments = std::shared_ptr<const std::vector<Segment>>;

    /// In order of position; never null.
    Segments segments(const Body& body) const;

    /// Adds the segments of one level, which are in order.
    void remember(const Body& body, std::span<const Segment> segments);

    BlockEnds& blockEnds() { return m_blockEnds; }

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
};

} // namespace pg
