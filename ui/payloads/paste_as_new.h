#pragma once

#include "proto/document/file/open.h"

namespace pg {

class DocumentSession;
class Workspace;

/// Opens a pasted payload. Hex or base64 is how it travelled, not how it should be saved.
Result<Document> openPayload(Rope payload, const OpenOptions& options, Progress& progress);

/// What was pasted to make a session's document, or else the bytes that it started with.
Rope payloadOf(const DocumentSession& session);

/// Adds the command that opens the clipboard in a new tab.
void installPasteAsNew(Workspace& workspace);

} // namespace pg
