#pragma once

#include "proto/document/node.h"

namespace pg {

/// A value as a person reads and types it: a string's own bytes, a number's spelling, an enum's name.
std::string shownValue(const FieldType& field, const Value& value);

/// One short line for any node; a scalar's is its value, without quotes.
std::string shownSummary(const Node& node);

/// Adds a node's path to an error that has none.
Status withPathOf(const Node& node, const Status& status);

} // namespace pg
