#pragma once

#include "proto/io/varint.h"
#include "proto/syntax/value.h"

#include <QtEndian>

#include <array>

namespace pg {

inline void appendTag(std::string& out, std::uint32_t number, Form form) {
    appendVarint(out, std::uint64_t{number} << 3 | static_cast<unsigned>(form));
}

inline void appendGroupEnd(std::string& out, std::uint32_t number) {
    appendVarint(out, std::uint64_t{number} << 3 | 4);
}

/// A number without its tag.
inline void appendWireNumber(std::string& out, ValueType type, std::uint64_t bits) {
    const Form form = wireFormOf(type);
    if (form == Form::Varint)
        return appendVarint(out, bitsToWire(type, bits));
    std::array<char, 8> bytes{};
    qToLittleEndian<quint64>(bits, bytes.data());
    out.append(bytes.data(), form == Form::Fixed32 ? 4 : 8);
}

/// A whole field around a payload that is already encoded.
inline void appendWireField(std::string& out, std::uint32_t number, Form form, std::string_view payload) {
    appendTag(out, number, form);
    if (form == Form::Bytes)
        appendVarint(out, payload.size());
    out += payload;
    if (form == Form::Group)
        appendGroupEnd(out, number);
}

/// A MessageSet holds each extension as a group with the extension's number and its bytes.
inline void appendMessageSetItem(std::string& out, std::uint32_t number, std::string_view payload) {
    appendTag(out, 1, Form::Group);
    appendTag(out, 2, Form::Varint);
    appendVarint(out, number);
    appendWireField(out, 3, Form::Bytes, payload);
    appendGroupEnd(out, 1);
}

} // namespace pg
