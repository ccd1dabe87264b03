#pragma once

#include "proto/document/lens/link.h"

namespace pg {

class DocumentSession;
class Workspace;

/// Selects where a link of a document leads, in that document or in the file that it names.
void goToLink(Workspace& workspace, DocumentSession& session, const Link& link);

} // namespace pg
