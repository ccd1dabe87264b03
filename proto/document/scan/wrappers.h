#pragma once

#include "proto/document/scan/level.h"

// A message that is only a oneof, or only a list, stands for what is in it.
namespace pg {

bool isOnlyOneof(const MessageType& type);
bool isOnlyList(const MessageType& type);

/// The member or the list that a message stands for. Null when it has anything else, such as an unknown
/// field, which must stay visible.
const FieldType* wrappedField(const Level& message);

} // namespace pg
