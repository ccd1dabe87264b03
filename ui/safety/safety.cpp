#include "ui/safety/safety.h"

#include "ui/safety/edit_guard.h"
#include "ui/safety/file_watch.h"
#include "ui/safety/recovery_offers.h"
#include "ui/shell/workspace.h"

namespace pg {

void installSafety(Workspace& workspace) {
    QObject::connect(&workspace, &Workspace::sessionAdded, &workspace,
                     [&workspace](DocumentSession* session) {
                         new EditGuard(*session);
                         new FileWatch(workspace, *session);
                     });
    workspace.addAction(
        {.id = "file.reload",
         .text = QObject::tr("Re&load"),
         .menu = ActionSpec::Menu::File,
         .order = 190,
         .shortcut = QKeySequence::Refresh,
         .runOn = [](DocumentSession& session) { session.findChild<FileWatch*>()->askToReload(); },
         .enabledWhen = [](const DocumentSession& session) { return !session.path().isEmpty(); }});
    workspace.afterStartUp([&workspace] { new RecoveryOffers(workspace); });
}

} // namespace pg
