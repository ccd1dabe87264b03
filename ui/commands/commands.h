#pragma once

namespace pg {

class WindowWorkspace;
class Workspace;

/// Registers the window's own commands, which are the groups below.
void installCommands(WindowWorkspace& workspace);

void installFileCommands(WindowWorkspace& workspace);
void installTransferCommands(Workspace& workspace);
void installEditCommands(Workspace& workspace);
void installAddCommands(Workspace& workspace);
void installClipboardCommands(Workspace& workspace);
void installTypeCommands(Workspace& workspace);
void installViewCommands(Workspace& workspace);
void installLayoutCommands(WindowWorkspace& workspace);
void installGoCommands(Workspace& workspace);
void installCommandPalette(WindowWorkspace& workspace);
void installShortcutList(WindowWorkspace& workspace);
void installHelpCommands(Workspace& workspace);

} // namespace pg
