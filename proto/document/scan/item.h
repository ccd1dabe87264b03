#pragma once

#include "proto/schema/message_type.h"

#include <algorithm>
#include <limits>

namespace pg {

class ScanCache;

/// The bytes of one message level or bare list, with what is needed to read them. Owns nothing.
struct Body {
    Span span;
    std::span<const Span> laterParts; ///< Further occurrences that merge into the message.
    Syntax syntax = Syntax::Wire;
    const MessageType* type = nullptr; ///< For a stream, of its records.
    ScanCache* cache = nullptr;

    /// The part that an offset is in.
    const Span& partAt(Offset at) const {
        const auto later = std::ranges::upper_bound(laterParts, at, {}, &Span::begin);
        return later == laterParts.begin() ? span : *std::prev(later);
    }

    /// The body of a message that lies directly inside this one.
    Body inner(const Span& bytes, const MessageType* innerType) const {
        return {bytes, {}, syntax == Syntax::Text ? Syntax::Text : Syntax::Wire, innerType, cache};
    }
};

/// An occurrence, or one element of a run, with its meaning under a schema.
struct Item : Field {
    const FieldType* type = nullptr; ///< Null for unknown fields, damage and the elements of bare lists.
    bool isOverridden = false;
    bool isMerged = false; ///< An earlier part of a singular message; it is read with the last part.
    bool hasParts = false; ///< The last part of such a message.
};

/// Names the items of a level that belong together: those of one field, or of one unknown name or number.
struct SlotKey {
    const FieldType* type = nullptr;
    std::uint32_t number = 0;
    std::string name;

    static SlotKey of(const Item& item) {
        return item.type ? SlotKey{item.type} : SlotKey{nullptr, item.number, std::string(item.name)};
    }
    bool matches(const Item& item) const {
        return type ? item.type == type : !item.type && item.number == number && item.name == name;
    }
    auto operator<=>(const SlotKey&) const = default;
};

/// What the items of one slot come to, in a level or in a stretch of one.
struct SlotTotals {
    SlotKey key;
    Count elements = 0; ///< Empty runs are not elements.
    Offset bytes = 0;
    bool hasRuns = false;

    /// `previousRun` is the run of the item before this one.
    void add(const Item& item, Offset previousRun) {
        elements += item.form == Form::EmptyRun ? 0 : 1;
        bytes += item.end - (item.isInRun() && item.run != previousRun ? item.run : item.begin);
        hasRuns = hasRuns || item.isInRun() || item.form == Form::EmptyRun;
    }
};

/// The slots that have no field: a message's damage, and all the elements of a bare list.
constexpr std::uint32_t damageSlot = 0;
constexpr std::uint32_t bareListSlot = 1;

/// A scalar item's value as `as` reads it, with at most `most` bytes of a string.
Result<Value> readValue(const Field& item, const FieldType& as,
                        Offset most = std::numeric_limits<Offset>::max());

/// A number's bits; nothing for a malformed token.
std::optional<std::uint64_t> readBits(const Field& item, const FieldType& as);

/// A string's bytes, in `scratch` unless they can be viewed in place; nothing for a malformed literal.
std::optional<std::string_view> readBytes(const Field& item, std::string& scratch);

/// The key of a map's entry. A malformed one reads as its spelling.
Value readKey(const Item& entry);

/// A short string key without a copy, when the entry is binary and laid out as serializers do; otherwise
/// nothing.
std::optional<std::string_view> plainStringKey(const Item& entry);

/// Calls `use(type, bits, bytes)` with an entry's key, which it copies only if it has to.
template <typename Use>
auto withKey(const Item& entry, const Use& use) {
    if (const std::optional<std::string_view> plain = plainStringKey(entry))
        return use(ValueType::String, std::uint64_t{0}, *plain);
    const Value key = readKey(entry);
    return use(key.type, key.bits, std::string_view(key.bytes));
}

} // namespace pg
