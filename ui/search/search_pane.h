#pragma once

namespace pg {

class Workspace;

/// The Find box, the Search pane, and their commands.
void installSearch(Workspace& workspace);

} // namespace pg
