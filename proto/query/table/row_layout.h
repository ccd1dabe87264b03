#pragma once

#include "proto/document/node.h"

namespace pg {

/// Which fields and map keys a message has, through singular messages down to a depth. Rows with the same
/// layout have the same columns, and it is many times quicker to read. Empty when it takes nodes to tell.
std::string layoutOf(const Node& row, int depth);

} // namespace pg
