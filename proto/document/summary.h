#pragma once

#include "proto/document/node.h"

namespace pg {

/// One short line that says what a node holds: a scalar's value, a lens's summary, or the first few fields or
/// elements. Quick at any size for a node that scans at a glance.
QString summarize(const Node& node);

/// For a message that is nothing but a oneof, the member that is set; otherwise null.
Node activeMember(const Node& node);

/// For a message that is nothing but one list or map, that field, present or not; otherwise null.
Node wrappedList(const Node& node);

} // namespace pg
