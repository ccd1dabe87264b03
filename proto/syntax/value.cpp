#include "proto/syntax/value.h"

#include <QByteArrayView>
#include <QtEndian>

#include <algorithm>
#include <array>

namespace pg {
namespace {

constexpr std::array<std::string_view, 19> valueTypeNames{
    "value", "double",  "float", "int64",  "uint64", "int32",    "fixed64",  "fixed32", "bool",  "string",
    "group", "message", "bytes", "uint32", "enum",   "sfixed32", "sfixed64", "sint32",  "sint64"};

} // namespace

std::string_view nameOf(ValueType type) {
    return valueTypeNames[static_cast<std::size_t>(type)];
}

std::optional<ValueType> valueTypeNamed(std::string_view name) {
    const auto index =
        std::find(valueTypeNames.begin() + 1, valueTypeNames.end(), name) - valueTypeNames.begin();
    return index < std::ssize(valueTypeNames) ? std::optional(static_cast<ValueType>(index)) : std::nullopt;
}

double Value::approximate() const {
    if (type == ValueType::Float)
        return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (type == ValueType::Double)
        return std::bit_cast<double>(bits);
    return isSigned(type) ? static_cast<double>(integer()) : static_cast<double>(bits);
}

bool hasNanPayload(ValueType type, std::uint64_t bits) {
    if (type == ValueType::Float)
        return (bits & 0x7fffffffU) > 0x7f800000U && bits != 0x7fc00000U;
    return type == ValueType::Double && (bits << 1) > (0x7ff0ULL << 49) && bits != 0x7ff8ULL << 48;
}

bool isValidUtf8(std::string_view bytes) {
    // Most strings are short and ASCII, and for those the call costs more than the loop.
    if (bytes.size() <= 128) {
        std::uint64_t seen = 0;
        std::size_t at = 0;
        for (; at + 8 <= bytes.size(); at += 8)
            seen |= qFromUnaligned<std::uint64_t>(bytes.data() + at);
        for (; at < bytes.size(); ++at)
            seen |= static_cast<unsigned char>(bytes[at]);
        if ((seen & 0x8080808080808080U) == 0)
            return true;
    }
    return QByteArrayView(bytes.data(), std::ssize(bytes)).isValidUtf8();
}

} // namespace pg
