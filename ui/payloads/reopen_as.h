#pragma once

namespace pg {

class Workspace;

/// Adds the commands that overrule the detected encoding and framing.
void installReopenAs(Workspace& workspace);

} // namespace pg
