#pragma once

namespace pg {

class Workspace;

/// Change Matches and Set Selected Values.
void installBulkEdits(Workspace& workspace);

} // namespace pg
