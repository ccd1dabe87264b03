#pragma once

#include "proto/document/node.h"
#include "proto/document/path/path_syntax.h"

namespace pg {

/// Nothing when the literal cannot be a value of the type.
std::optional<bool> satisfies(const Value& value, const FieldType& type, const PathTest& test);

/// Whether a scalar passes a comparison, with NotEqual taken as Equal. Fails when the literal cannot be a
/// value of the scalar's declared type.
Result<bool> satisfies(const Node& scalar, const PathTest& test);

} // namespace pg
