#pragma once

#include "proto/document/scan/segment.h"

#include <mutex>

// Wide maps are searched, and checked for duplicate keys, by the hashes that their leaves keep.
namespace pg {

inline bool isMapEntry(const Item& item) {
    return item.type && item.type->isMap && item.form != Form::EmptyRun;
}

/// Never 0.
inline std::uint64_t hashOfKey(const FieldType& map, std::uint64_t bits, std::string_view bytes) {
    return (std::hash<std::string_view>()(bytes) +
            (bits + (std::uint64_t{map.number} << 40)) * 0x9e3779b97f4a7c15U) |
           std::uint64_t{1} << 63;
}

inline std::uint64_t hashOfEntry(const Item& entry) {
    return withKey(entry, [&](ValueType, std::uint64_t bits, std::string_view bytes) {
        return hashOfKey(*entry.type, bits, bytes);
    });
}

/// The hashes that occur more than once in a bundle, in ascending order.
std::vector<std::uint64_t> repeatedHashesOf(const Segment& bundle);

/// Remembers that answer for the last few large maps. After an edit, only the keys that it added need a look.
/// Thread-safe.
class CheckedMaps {
public:
    std::vector<std::uint64_t> repeatedHashesOf(const Segment& bundle);

    void inherit(const CheckedMaps& earlier);

private:
    struct Checked {
        std::shared_ptr<const Segment::Contents> contents;
        std::shared_ptr<const std::vector<std::uint64_t>> repeated;
    };

    std::vector<Checked> latest() const;

    mutable std::mutex m_mutex;
    std::vector<Checked> m_latest;
};

} // namespace pg
