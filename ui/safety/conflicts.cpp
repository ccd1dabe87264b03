#include "ui/safety/conflicts.h"

#include "ui/shell/workspace.h"

#include <QClipboard>
#include <QGuiApplication>

namespace pg {

void showConflicts(Workspace& workspace, DocumentSession& session, const std::vector<Conflict>& conflicts) {
    if (conflicts.empty())
        return;
    QStringList lines;
    for (const Conflict& conflict : conflicts)
        lines += conflict.describe();

    constexpr qsizetype mostShown = 4;
    QStringList shown = lines.mid(0, mostShown);
    shown.prepend(lines.size() == 1
                      ? QObject::tr("One edit conflicts with the file as it is now, and was left out:")
                      : QObject::tr("%1 edits conflict with the file as it is now, and were left out:")
                            .arg(lines.size()));
    if (lines.size() > mostShown)
        shown += QObject::tr("Copy List has the other %1.").arg(lines.size() - mostShown);

    // Pressing a button dismisses a notice, but this one is the only record of those edits.
    const auto goToNext = [&workspace, &session, conflicts] {
        std::vector<Conflict> rotated = conflicts;
        std::ranges::rotate(rotated, rotated.begin() + 1);
        showConflicts(workspace, session, rotated);
        session.revealPath(conflicts.front().path);
    };
    const auto copy = [&workspace, &session, conflicts, lines] {
        QGuiApplication::clipboard()->setText(lines.join('\n') + '\n');
        workspace.showStatus(QObject::tr("Copied the conflicts"));
        showConflicts(workspace, session, conflicts);
    };
    session.notices().post(
        {Notice::Level::Warning,
         shown.join('\n'),
         {{lines.size() == 1 ? QObject::tr("Go There") : QObject::tr("Go to Next"), goToNext},
          {QObject::tr("Copy List"), copy}},
         "conflicts"});
}

} // namespace pg
