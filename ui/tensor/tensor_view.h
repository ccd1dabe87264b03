#pragma once

namespace pg {

class Workspace;

/// The tensor viewer of the Value pane.
void installTensorView(Workspace& workspace);

} // namespace pg
