#pragma once

#include "proto/syntax/value.h"

#include <limits>

namespace pg {

/// The bits of a number or a bool spelt in text format, whatever the locale. An enum is read as its number.
std::optional<std::uint64_t> parseNumber(ValueType type, std::string_view token);

/// Why parseNumber() refused a token, and what it takes.
QString explainNumber(ValueType type, std::string_view token);

/// Spells a number or a bool so that libprotobuf reads back the same bits, NaN payloads aside.
void appendNumber(std::string& out, ValueType type, std::uint64_t bits);

bool isIdentifier(std::string_view token);

/// Appends the bytes that adjacent quoted pieces stand for, stopping once there are `most`.
/// False for a malformed escape or a missing quote; what came before it is appended all the same.
bool appendUnquoted(std::string& out, std::string_view literal,
                    Offset most = std::numeric_limits<Offset>::max());

/// The first escape in some text, or quote that another piece of the string may follow; else its size. Before
/// that, every string is spelt as it reads.
std::size_t firstObscurity(std::string_view text);

enum class Escaping : std::uint8_t {
    Ascii, ///< Every byte outside printable ASCII is escaped.
    Utf8,  ///< Text that is valid UTF-8 stays readable.
};

/// Escapes backslashes, control characters and `quote`, which is '\0' for text that stands unquoted.
void appendEscaped(std::string& out, std::string_view bytes, Escaping escaping, char quote);

inline void appendQuoted(std::string& out, std::string_view bytes, Escaping escaping, char quote = '"') {
    out += quote;
    appendEscaped(out, bytes, escaping, quote);
    out += quote;
}

/// The start of some bytes in quotes, for a message to the user.
QString excerpt(std::string_view bytes);

} // namespace pg
