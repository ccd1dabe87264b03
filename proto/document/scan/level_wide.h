#pragma once

#include "proto/document/scan/level.h"

namespace pg {

struct Level::Wide {
    /// A segment that has some of a slot's elements, and how many come before it.
    struct Stop {
        std::size_t segment = 0;
        Count before = 0;
    };
    struct IndexedSlot {
        Slot slot;
        std::vector<Stop> stops;
    };
    struct KeyHash {
        std::size_t operator()(const SlotKey& key) const {
            return qHashMulti(0, key.type, key.number, std::hash<std::string>()(key.name));
        }
    };

    std::vector<Segment> segments;
    std::vector<IndexedSlot> indexedSlots;
    std::unordered_map<SlotKey, std::size_t, KeyHash> slotNumbers;
    std::vector<Offset> overriddenEntries; ///< Where they begin, in order.

    const IndexedSlot* find(const SlotKey& key) const {
        const auto found = slotNumbers.find(key);
        return found == slotNumbers.end() ? nullptr : &indexedSlots[found->second];
    }
};

inline bool isMapEntry(const Item& item) {
    return item.type && item.type->isMap && item.form != Form::EmptyRun;
}

inline std::uint64_t hashOfKey(const FieldType& map, std::uint64_t bits, std::string_view bytes) {
    return std::hash<std::string_view>()(bytes) +
           (bits + (std::uint64_t{map.number} << 40)) * 0x9e3779b97f4a7c15U;
}

inline std::uint64_t hashOfEntry(const Item& entry) {
    if (const std::optional<std::string_view> key = plainStringKey(entry))
        return hashOfKey(*entry.type, 0, *key);
    const Value key = readKey(entry);
    return hashOfKey(*entry.type, key.bits, key.bytes);
}

} // namespace pg
