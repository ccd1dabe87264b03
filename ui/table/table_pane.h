#pragma once

namespace pg {

class Workspace;

/// The Table pane, and Show as Table.
void installTable(Workspace& workspace);

} // namespace pg
