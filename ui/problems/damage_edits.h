#pragma once

#include "ui/session/document_session.h"

namespace pg {

/// What deleting a node's damage takes away: its record in a stream, and otherwise the unreadable bytes or
/// the value that was cut, never a whole message. Null when there is no such thing.
Node damagedPart(const Node& node);

/// Each of these is one undo step.
void repairDamage(DocumentSession& session, std::vector<Place> places);
void deleteDamage(DocumentSession& session, std::vector<Place> places);

} // namespace pg
