#pragma once

#include "proto/syntax/field.h"

#include <bit>

namespace pg {

/// Numbered as in descriptor.proto. Token is a number or a word in text that no schema explains.
enum class ValueType : std::uint8_t {
    Token,
    Double,
    Float,
    Int64,
    Uint64,
    Int32,
    Fixed64,
    Fixed32,
    Bool,
    String,
    Group,
    Message,
    Bytes,
    Uint32,
    Enum,
    Sfixed32,
    Sfixed64,
    Sint32,
    Sint64,
};

/// As a .proto file spells it, such as "sint32".
std::string_view nameOf(ValueType type);
std::optional<ValueType> valueTypeNamed(std::string_view name);

constexpr Form wireFormOf(ValueType type) {
    using enum ValueType;
    switch (type) {
    case Double:
    case Fixed64:
    case Sfixed64: return Form::Fixed64;
    case Float:
    case Fixed32:
    case Sfixed32: return Form::Fixed32;
    case Token:
    case String:
    case Bytes:
    case Message: return Form::Bytes;
    case Group: return Form::Group;
    default: return Form::Varint;
    }
}

constexpr bool isFloating(ValueType type) {
    return type == ValueType::Float || type == ValueType::Double;
}
constexpr bool isStringOrBytes(ValueType type) {
    return type == ValueType::String || type == ValueType::Bytes;
}
constexpr bool isMessageOrGroup(ValueType type) {
    return type == ValueType::Message || type == ValueType::Group;
}

/// Numbers, bools and enums: what a packed run can hold.
constexpr bool isNumeric(ValueType type) {
    return wireFormOf(type) != Form::Bytes && type != ValueType::Group;
}

constexpr bool isSigned(ValueType type) {
    using enum ValueType;
    return type == Int64 || type == Int32 || type >= Enum;
}

constexpr bool is32Bit(ValueType type) {
    using enum ValueType;
    return type == Int32 || type == Uint32 || type == Enum || type == Sint32 ||
           wireFormOf(type) == Form::Fixed32;
}

/// One scalar, held exactly.
struct Value {
    ValueType type = ValueType::Token;
    std::uint64_t bits = 0; ///< An integer (sign-extended), 0 or 1, or a float's bit pattern.
    std::string bytes;      ///< A string, bytes, or a token's spelling.

    static Value ofInteger(ValueType type, std::int64_t number) {
        return {type, static_cast<std::uint64_t>(number), {}};
    }
    static Value ofFloat(float number) {
        return {ValueType::Float, std::bit_cast<std::uint32_t>(number), {}};
    }
    static Value ofDouble(double number) {
        return {ValueType::Double, std::bit_cast<std::uint64_t>(number), {}};
    }
    static Value ofString(std::string text) { return {ValueType::String, 0, std::move(text)}; }
    static Value ofBytes(std::string bytes) { return {ValueType::Bytes, 0, std::move(bytes)}; }

    std::int64_t integer() const { return static_cast<std::int64_t>(bits); }

    /// For arithmetic and plots, never for storing: 64-bit integers round.
    double approximate() const;

    bool operator==(const Value&) const = default;
};

/// The bits of a Value from the raw bits on the wire, truncating as a parser does.
constexpr std::uint64_t bitsFromWire(ValueType type, std::uint64_t raw) {
    if (type == ValueType::Bool)
        return raw != 0 ? 1 : 0;
    if (is32Bit(type))
        raw &= 0xffffffffU;
    if (type == ValueType::Sint32 || type == ValueType::Sint64)
        return (raw >> 1) ^ (0 - (raw & 1));
    return isSigned(type) && is32Bit(type) ? static_cast<std::uint64_t>(static_cast<std::int32_t>(raw)) : raw;
}

constexpr std::uint64_t bitsToWire(ValueType type, std::uint64_t bits) {
    return type == ValueType::Sint32 || type == ValueType::Sint64 ? (bits << 1) ^ (0 - (bits >> 63)) : bits;
}

/// Whether the bits are a NaN that text and JSON would read back as another one.
bool hasNanPayload(ValueType type, std::uint64_t bits);

bool isValidUtf8(std::string_view bytes);

} // namespace pg
