#include "ui/commands/commands.h"

#include "ui/shell/window_workspace.h"

namespace pg {

void installCommands(WindowWorkspace& workspace) {
    installFileCommands(workspace);
    installTransferCommands(workspace);
    installEditCommands(workspace);
    installAddCommands(workspace);
    installClipboardCommands(workspace);
    installTypeCommands(workspace);
    installLayoutCommands(workspace);
    installViewCommands(workspace);
    installGoCommands(workspace);
    installCommandPalette(workspace);
    installShortcutList(workspace);
    installHelpCommands(workspace);
}

} // namespace pg
