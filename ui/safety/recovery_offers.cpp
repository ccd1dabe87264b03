#include "ui/safety/recovery_offers.h"

#include "ui/safety/conflicts.h"
#include "ui/safety/edit_guard.h"
#include "ui/shell/workspace.h"

#include <QLocale>

namespace pg {

RecoveryOffers::RecoveryOffers(Workspace& workspace) : QObject(&workspace), m_workspace(workspace) {
    m_search.start(
        {}, [folder = defaultJournalFolder()](Progress&) { return findAbandonedJournals(folder); },
        [this](const std::vector<AbandonedJournal>& journals) {
            for (const AbandonedJournal& journal : journals)
                offer(journal);
        });
}

void RecoveryOffers::offer(const AbandonedJournal& journal, const QString& problem) {
    const QString time = QLocale().toString(journal.lastEdit, QLocale::ShortFormat);
    const QString text =
        problem.isEmpty() ? tr("Protoglass ended with unsaved changes to %1 (%2).").arg(journal.title, time)
                          : tr("The changes to %1 could not be recovered. %2").arg(journal.title, problem);
    m_workspace.notices().post({problem.isEmpty() ? Notice::Level::Warning : Notice::Level::Error,
                                text,
                                {{tr("Recover"), [this, journal] { startRecovering(journal); }},
                                 {tr("Discard"), [journal] { journal.discard(); }}},
                                journal.path});
}

void RecoveryOffers::startRecovering(const AbandonedJournal& journal) {
    m_recoveries[journal.path].start(
        tr("Recovering %1").arg(journal.title),
        [journal, options = m_workspace.openOptions()](Progress& progress) {
            return recover(journal, options, progress);
        },
        [this, journal](Result<Restored> restored) {
            if (!restored)
                return offer(journal, restored.error().describe());
            DocumentSession& session = show(std::move(restored->document), journal.title);
            if (session.path().isEmpty())
                session.markUnsaved();
            else if (!session.document().history.nextUndo() && restored->conflicts.empty())
                session.notices().post({Notice::Level::Warning,
                                        tr("Nothing was recovered: Protoglass ended before it had recorded "
                                           "the change. This is the file as it was last saved."),
                                        {},
                                        {}});
            showConflicts(m_workspace, session, restored->conflicts);
            EditGuard::of(session).keeper().whenWritten([journal] { journal.discard(); });
        });
}

/// The file is often open already, since the user starts again by opening it.
DocumentSession& RecoveryOffers::show(Document document, const QString& title) {
    for (DocumentSession* session : m_workspace.sessions()) {
        if (!document.path.isEmpty() && session->path() == document.path && !session->isModified() &&
            !session->isEditing()) {
            session->replaceDocument(std::move(document));
            m_workspace.setCurrent(session);
            return *session;
        }
    }
    return m_workspace.adopt(std::move(document), title);
}

} // namespace pg
