#pragma once

namespace pg {

class Workspace;

/// Checks every open document, and adds the Problems pane and the commands for damage.
void installProblems(Workspace& workspace);

} // namespace pg
