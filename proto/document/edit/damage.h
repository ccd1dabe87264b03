#pragma once

#include "proto/document/edit/edit.h"

namespace pg {

/// What deleting a node's damage takes away: its record in a stream, and otherwise the unreadable bytes or
/// the value that was cut, never a whole message. Null when there is no such thing.
Node damagedPart(const Node& node);

/// The messages around a cut value are cut too, and are closed where it began.
Status removeDamagedPart(Edit& edit, const Node& node);

} // namespace pg
