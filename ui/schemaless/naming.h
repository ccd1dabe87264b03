#pragma once

namespace pg {

class DocumentSession;
class Workspace;

bool canNameCurrentField(const DocumentSession& session);

/// Adds the commands that name fields with no schema, keep the names as a type and export them.
void installNaming(Workspace& workspace);

} // namespace pg
