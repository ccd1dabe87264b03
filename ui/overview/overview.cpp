#include "ui/overview/overview.h"

#include "proto/document/lens/model_files.h"
#include "proto/document/lens/series.h"
#include "ui/overview/overview_pane.h"
#include "ui/shell/workspace.h"

#include <QAction>
#include <QFileInfo>

namespace pg {
namespace {

/// Opens the files one after another, so that their tabs are in order, and ends on the first with its
/// overview.
void openModelFiles(Workspace& workspace, const QStringList& files, qsizetype next = 0) {
    workspace.openDocument(files[next % files.size()], [&workspace, files, next](DocumentSession&) {
        if (next == 0)
            workspace.showPane("overview");
        if (next < files.size())
            openModelFiles(workspace, files, next + 1);
    });
}

void takeModelFolders(Workspace& workspace, QStringList& paths) {
    const auto lenses = workspace.openOptions().lenses;
    paths.removeIf([&](const QString& path) {
        const QStringList files = QFileInfo(path).isDir() ? modelFilesIn(path, lenses.get()) : QStringList();
        if (!files.isEmpty())
            openModelFiles(workspace, files);
        return !files.isEmpty();
    });
}

/// The pane gives way to the Value pane for a document that has no overview, and comes back for one that has.
void stepAsideWhenEmpty(Workspace& workspace) {
    const auto follow = [&workspace, standIn = QPointer<Pane>()](const DocumentSession* session) mutable {
        if (!session)
            return;
        const bool hasContent = hasOverview(session->root()) || seriesLensOf(session->root());
        const auto* pane = workspace.window()->findChild<OverviewPane*>();
        if (hasContent && standIn && std::exchange(standIn, nullptr)->isVisible())
            workspace.showPane("overview");
        else if (!hasContent && pane && pane->isVisible())
            standIn = workspace.showPane("value");
    };
    QObject::connect(&workspace, &Workspace::currentSessionChanged, &workspace, follow);
}

/// Says what a save means for the rest of a model, once it is done.
class SaveAdviser final : public QObject {
public:
    SaveAdviser(Workspace& workspace, DocumentSession& session)
        : QObject(&session), m_workspace(workspace), m_session(session),
          m_saved(session.document().history.saved()) {
        connect(&session, &DocumentSession::documentReplaced, this,
                [this] { m_saved = m_session.document().history.saved(); });
        connect(&workspace, &Workspace::saved, this, [this](DocumentSession* saved) {
            if (saved == &m_session)
                advise();
        });
    }

private:
    Node rootOf(const Snapshot& snapshot) const { return Node::root(snapshot, m_session.interpretation()); }

    void advise() {
        const Snapshot& now = m_session.document().history.saved();
        const auto work = [before = rootOf(std::exchange(m_saved, now)), after = rootOf(now),
                           file = m_session.path()](Progress&) {
            return saveNoticesFor(before, after, file);
        };
        m_job.start({}, work, [this](const std::vector<SaveNotice>& notices) {
            for (const SaveNotice& notice : notices)
                m_session.notices().post(
                    {Notice::Level::Warning, notice.message, buttonsFor(notice), notice.message});
        });
    }

    std::vector<Notice::Button> buttonsFor(const SaveNotice& notice) {
        if (notice.staleFile.isEmpty())
            return {};
        return {{QObject::tr("Remove %1").arg(QFileInfo(notice.staleFile).fileName()),
                 [this, path = notice.staleFile] { remove(path); }}};
    }

    void remove(const QString& path) {
        const std::vector<DocumentSession*> sessions = m_workspace.sessions();
        const auto tab = std::ranges::find_if(
            sessions, [&](DocumentSession* other) { return QFileInfo(other->path()) == QFileInfo(path); });
        if (QFile file(path); !file.remove() && file.exists())
            return m_session.notices().postError(
                {Error::Kind::Io, QObject::tr("Could not remove it: %1").arg(file.errorString()), {path}});
        if (tab != sessions.end() && *tab != &m_session && !(*tab)->isModified())
            m_workspace.discard(**tab);
        m_workspace.showStatus(QObject::tr("Removed %1").arg(QFileInfo(path).fileName()));
    }

    Workspace& m_workspace;
    DocumentSession& m_session;
    Snapshot m_saved;
    Job m_job;
};

} // namespace

void installOverview(Workspace& workspace) {
    workspace.addPane(
        {.id = "overview", .title = QObject::tr("Overview"), .order = 15, .create = [&workspace] {
             return new OverviewPane(workspace);
         }});
    workspace.action("pane.overview")->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_I);
    stepAsideWhenEmpty(workspace);
    workspace.addPathHandler([&workspace](QStringList& paths) { takeModelFolders(workspace, paths); });
    QObject::connect(&workspace, &Workspace::sessionAdded, &workspace,
                     [&workspace](DocumentSession* session) { new SaveAdviser(workspace, *session); });
}

} // namespace pg
