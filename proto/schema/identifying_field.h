#pragma once

#include "proto/schema/message_type.h"

namespace pg {

/// The names that lead to the field that tells a type's messages apart, such as `name`; empty for none.
std::vector<std::string> identifyingField(const MessageType& type);

} // namespace pg
