#pragma once

namespace pg {

class Workspace;

/// Notes which files are open, and the place in each, for a later start with no file named.
void rememberTabs(const Workspace& workspace);
void reopenRememberedTabs(Workspace& workspace);

} // namespace pg
