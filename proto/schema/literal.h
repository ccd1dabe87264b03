#pragma once

#include "proto/schema/message_type.h"
#include "proto/syntax/text_literal.h"

namespace pg {

/// The bits of a token in text format: a number, a bool or an enum's name.
std::optional<std::uint64_t> parseToken(const FieldType& field, std::string_view token);

/// Why parseToken() refused a token, and what it takes.
QString explainToken(const FieldType& field, std::string_view token);

/// Spells a number, a bool or an enum, by name where it has one.
void appendToken(std::string& out, const FieldType& field, std::uint64_t bits);

/// Whether text is one number or one word, which is all that can be asked of a value with no schema.
bool isToken(std::string_view text);

/// A value as a person types it: the text itself for a string or bytes, and text format otherwise.
Result<Value> parseValue(const FieldType& field, std::string_view text);

/// A value in text format, so with strings in quotes.
Result<Value> parseLiteral(const FieldType& field, std::string_view text);

/// Fails when the field cannot hold the value: a string that is not UTF-8, a number outside a closed enum.
Status validate(const FieldType& field, const Value& value);

/// In text format.
std::string formatLiteral(const FieldType& field, const Value& value, char quote = '"');

/// On one line, without quotes: control characters, backslashes and non-ASCII bytes are escaped.
std::string formatValue(const FieldType& field, const Value& value);

} // namespace pg
