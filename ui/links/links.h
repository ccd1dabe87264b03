#pragma once

namespace pg {

class Workspace;

/// Following links, finding references, and the diagram of a node.
void installLinks(Workspace& workspace);

} // namespace pg
