#pragma once

namespace pg {

class Workspace;

/// Keeps unsaved edits through crashes and through changes that other programs make to open files.
void installSafety(Workspace& workspace);

} // namespace pg
