#pragma once

#include "proto/document/file/open.h"
#include "tests/fuzz/targets/target.h"

namespace pg::fuzz {

/// With the test schemas and every lens. What is left empty is detected.
Result<Document> openInput(std::string_view bytes, std::optional<std::string> type,
                           std::optional<Encoding> encoding = {}, std::optional<Syntax> framing = {});

/// An unedited save is identical, and everything can be shown, checked and converted.
Status checkDocument(const Document& document, std::string_view bytes);

/// Whenever libprotobuf accepts a message's bytes, nodes and conversions read the same values as it does.
Status checkAgainstLibprotobuf(const Node& message);

/// An edit leaves a message that libprotobuf still accepts, and that holds the new value.
Status checkEditing(const Node& root, std::size_t choice);

std::string sample(const char* name);

/// Text format for t.M and u.N that uses every field.
extern const char* const everyOpenField;
extern const char* const everyClosedField;

/// Text format to binary.
std::string encoded(const char* type, std::string_view source);

} // namespace pg::fuzz
