#pragma once

namespace pg {

class DocumentSession;
class Workspace;
struct TableSpec;

/// The Table pane, and Show as Table.
void installTable(Workspace& workspace);

/// Brings up the pane with these rows, filtered.
void showInTable(Workspace& workspace, DocumentSession& session, const TableSpec& rows);

} // namespace pg
