#pragma once

#include "proto/document/node.h"
#include "proto/document/scan/scan_cache.h"

namespace pg {

/// One scanned level, with protobuf's rules applied: the last value wins, messages merge, a oneof has one
/// member, and a map's last entry for a key replaces the others. A narrow level keeps every item; a wide one
/// keeps only its singular fields and damage, and reads the rest again from segments. Thread-safe once
/// scanned.
class Level {
public:
    using Visit = std::function<bool(const Item&)>;

    using Slot = SlotTotals;

    Level();
    Level(Level&&) noexcept;
    Level& operator=(Level&&) noexcept;
    ~Level();

    /// May be called again and again, which reuses the storage. The body must outlive the level's use.
    void scan(const Body& body, Effort effort = Effort::Full, Progress& progress = Progress::unwatched());

    const Body& body() const { return m_body; }

    /// False after a glance that ran out, or a cancelled scan.
    bool isComplete() const { return m_isComplete; }
    bool isWide() const { return m_wide != nullptr; }

    /// Every item of a narrow level; of a wide one, the singular fields and damage.
    std::span<const Item> keptItems() const { return m_items; }

    /// The occurrence of a singular field that counts, or null.
    const Item* winner(const FieldType& field) const;

    /// The body of a message item, with all the parts that merge into it kept in `parts`.
    Body bodyOf(const Item& item, const MessageType* type, std::vector<Span>& parts) const {
        return item.hasParts ? mergedBodyOf(item, type, parts) : m_body.inner(item.value, type);
    }

    /// In the order in which they first occur.
    std::vector<Slot> allSlots() const;
    Slot slot(const SlotKey& key) const;

    /// Visits a slot's elements from the one numbered `from`, until `visit` returns false.
    void forEachElement(const SlotKey& key, Count from, const Visit& visit) const;

    /// Visits every item in order, empty runs included, until `visit` returns false.
    void forEachItem(const Visit& visit) const;

    /// The same for the last few items of a wide level, or all of a narrow one.
    void forEachLastItem(const Visit& visit) const;

    /// The entry that counts for a key, with its index.
    std::optional<std::pair<Item, Count>> findEntry(const FieldType& map, const Value& key) const;

    /// The entries of a map that a later one with the same key replaces.
    std::vector<Item> overriddenEntries(const FieldType& map) const;

    bool hasOverriddenEntries() const;

    /// For each of some ascending offsets, finds the first item that ends after it. Visits each such item
    /// with its index in its slot and its offsets.
    void forEachAround(std::span<const Offset> offsets,
                       const std::function<void(const Item&, Count, std::span<const Offset>)>& visit) const;

    /// A stretch of a level, for threads to share out.
    struct Batch {
        Range leaves;
        Offset bytes = 0;
    };

    /// Of about 256 kB each. A leaf that is larger stands alone, and a narrow level is a single batch.
    std::vector<Batch> batches() const;

    /// As forEachItem(). False when `visit` stopped it.
    bool forEachInBatch(const Batch& batch, const Visit& visit) const;

private:
    struct Wide;
    class WideScan;
    struct NarrowScan;

    Count leafCount() const;
    void scanWide(Effort effort, Progress& progress);
    void resolveSingulars();
    void resolveNarrowMaps();
    void resolveWideMaps();
    Body mergedBodyOf(const Item& item, const MessageType* type, std::vector<Span>& parts) const;

    /// Passes over the first `skipped` elements of `slot`, and all that comes before them.
    bool forEachInLeaf(const PlacedSegment& leaf, const Visit& visit, const SlotKey* slot = nullptr,
                       Count skipped = 0) const;

    Body m_body;
    std::vector<Item> m_items;
    std::unique_ptr<Wide> m_wide;
    bool m_isComplete = true;
};

} // namespace pg
