#include "ui/links/go_to_link.h"

#include "ui/shell/workspace.h"

namespace pg {

void goToLink(Workspace& workspace, DocumentSession& session, const Link& link) {
    if (link.path.empty())
        return;
    if (link.file.isEmpty())
        session.revealPath(link.path);
    else
        workspace.openDocument(link.file,
                               [path = link.path](DocumentSession& other) { other.revealPath(path); });
}

} // namespace pg
