#pragma once

namespace pg {

class Workspace;

/// The Text pane: the selected message as text format or JSON, to read and to edit.
void installTextPane(Workspace& workspace);

} // namespace pg
