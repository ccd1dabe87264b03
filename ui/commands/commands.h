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
void installGoCommands(Workspace& workspace);
void installHelpCommands(WindowWorkspace& workspace);

} // namespace pg
