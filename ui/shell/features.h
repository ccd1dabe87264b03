#pragma once

namespace pg {

class Workspace;

/// Installs everything that plugs into the window.
void installFeatures(Workspace& workspace);

} // namespace pg
