#include "ui/shell/files/open_tabs.h"

#include "ui/common/settings.h"
#include "ui/shell/workspace.h"

#include <QFileInfo>
#include <QPointer>

namespace pg {

void rememberTabs(const Workspace& workspace) {
    QStringList files;
    QStringList places;
    for (const DocumentSession* session : workspace.sessions()) {
        files << session->path();
        places << QString::fromStdString(session->current().path());
    }
    Settings settings;
    settings.setValue("tabs/files", files);
    settings.setValue("tabs/places", places);
    settings.setValue("tabs/current", workspace.current() ? workspace.current()->path() : QString());
}

void reopenRememberedTabs(Workspace& workspace) {
    std::optional<Settings> settings(std::in_place);
    const QStringList files = settings->value("tabs/files").toStringList();
    const QStringList places = settings->value("tabs/places").toStringList();
    const QString currentFile = settings->value("tabs/current").toString();
    // Only a clean exit remembers them again, so a file that brings the window down is not opened for ever.
    settings->remove("tabs");
    settings.reset(); // Hands the change over for writing.
    Settings::flush();

    const auto front = std::make_shared<QPointer<DocumentSession>>();
    for (qsizetype i = 0; i < files.size(); ++i) {
        if (!QFileInfo(files[i]).isFile())
            continue;
        const bool wasCurrent = files[i] == currentFile;
        workspace.openDocument(
            files[i], [&workspace, front, wasCurrent, place = places.value(i)](DocumentSession& session) {
                session.revealPath(place.toStdString(), DocumentSession::Visit::Follow);
                if (wasCurrent)
                    *front = &session;
                if (*front)
                    workspace.setCurrent(*front);
            });
    }
}

} // namespace pg
