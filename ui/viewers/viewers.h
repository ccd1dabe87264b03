#pragma once

namespace pg {

class Workspace;

/// The Value pane's viewers of pictures, histograms, JSON and times.
void installViewers(Workspace& workspace);

} // namespace pg
