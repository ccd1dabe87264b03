#pragma once

#include "proto/document/node.h"

namespace pg {

enum class ReadingScope : std::uint8_t { ThisValue, EveryOccurrence };

/// Such as "sint64", "packed float" or "tensorflow.VariableDef".
QString nameOf(const Reading& reading);

/// The node's interpretation with a reading chosen for it, or with the choice taken back.
InterpretationPtr withReading(const Node& node, const std::optional<Reading>& reading, ReadingScope scope);

/// Whether the user chose how the node is read.
bool hasChosenReading(const Node& node);

/// One short line that shows the node as a reading would have it. Quick at any size.
QString previewReading(const Node& node, const Reading& reading);

/// Whether a value that can be read in other ways is length-delimited.
bool holdsBytes(const Node& node);

/// The integer type that is written alike and has the other sign, for a number that a guess cannot hold.
ValueType withOtherSign(ValueType type);

} // namespace pg
