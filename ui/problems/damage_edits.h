#pragma once

#include "proto/document/edit/damage.h"
#include "ui/session/document_session.h"

namespace pg {

/// Each of these is one undo step.
void repairDamage(DocumentSession& session, std::vector<Place> places);
void deleteDamage(DocumentSession& session, std::vector<Place> places);

} // namespace pg
