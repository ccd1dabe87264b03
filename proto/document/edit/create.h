#pragma once

#include "proto/document/edit/edit.h"

namespace pg {

// Each of these adds something with a default value, and gives the node that it will be.

/// A map's new element gets a key that is not in use, and takes no notice of `index`.
Result<Node> createElement(Edit& edit, const Node& list, Count index);

/// A repeated field gets one more element.
Result<Node> createField(Edit& edit, const Node& field);

/// A field that no schema declares. If the message has it already, this is one more occurrence.
Result<Node> createUndeclaredField(Edit& edit, const Node& message, std::string_view name, ValueType type);

/// Another member of a oneof in the place of `member`, whose value it keeps where it can: 3 becomes 3.0.
Result<Node> switchMember(Edit& edit, const Node& member, const FieldType& other);

} // namespace pg
