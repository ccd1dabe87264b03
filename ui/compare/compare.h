#pragma once

namespace pg {

class Workspace;

/// The Changes and Compare panes, and their commands.
void installCompare(Workspace& workspace);

} // namespace pg
