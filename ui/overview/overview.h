#pragma once

namespace pg {

class Workspace;

/// The Overview pane, opening a model's folder, and what is said after saving a model.
void installOverview(Workspace& workspace);

} // namespace pg
