#pragma once

namespace pg {

class Workspace;

/// The Sizes pane: where a document's bytes go.
void installSizes(Workspace& workspace);

} // namespace pg
