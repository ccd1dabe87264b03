#pragma once

namespace pg {

class Workspace;

/// Adds the commands that copy the selection or the document as text, JSON, hex, base64 or paths.
void installCopyAs(Workspace& workspace);

} // namespace pg
