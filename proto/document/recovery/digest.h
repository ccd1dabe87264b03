#pragma once

#include "proto/document/node.h"

namespace pg {

/// Tells bytes that were changed by accident or by an edit, not by someone who means to deceive.
using Digest = std::uint64_t;

Digest digestOf(const Span& bytes, Digest seed = 0);
Digest digestOf(std::string_view bytes, Digest seed = 0);

/// Of a scalar's value or a message's bytes, wherever they lie. An absent member of a oneof stands for
/// whichever member is set, and any other absent or null node gives 0.
Digest digestOf(const Node& node);

} // namespace pg
