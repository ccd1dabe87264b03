#pragma once

#include "proto/document/recovery/replay.h"

namespace pg {

class DocumentSession;
class Workspace;

/// Tells which edits could not be made again, and leads to each. Says nothing if there are none.
void showConflicts(Workspace& workspace, DocumentSession& session, const std::vector<Conflict>& conflicts);

} // namespace pg
