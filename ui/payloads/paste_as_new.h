#pragma once

namespace pg {

class Workspace;

/// Adds the command that opens the clipboard in a new tab.
void installPasteAsNew(Workspace& workspace);

} // namespace pg
