#include "ui/links/links.h"

#include "proto/document/lens/links.h"
#include "ui/links/go_to_link.h"
#include "ui/links/link_view.h"
#include "ui/links/references_pane.h"
#include "ui/shell/workspace.h"

#include <QPointer>

namespace pg {
namespace {

class LinkFollower final : public QObject {
public:
    explicit LinkFollower(Workspace& workspace) : QObject(&workspace), m_workspace(workspace) {}

    void followCurrent(DocumentSession& session) {
        const auto find = [node = session.currentValue(), file = session.path()](Progress& progress) {
            const Node scanned = withFullEffort(node, progress);
            return scanned ? follow(scanned, file, progress) : Error::cancelled();
        };
        m_job.start(QObject::tr("Following the link"), find,
                    [this, origin = QPointer(&session)](const Result<Link>& link) {
                        if (origin && link)
                            goToLink(m_workspace, *origin, *link);
                        else if (origin)
                            origin->notices().postError(link.error());
                    });
    }

private:
    Workspace& m_workspace;
    Job m_job;
};

} // namespace

void installLinks(Workspace& workspace) {
    const auto createView = [&workspace] { return new LinkView(workspace); };
    workspace.addValueViewer({QObject::tr("Diagram"), 5, isGraphNode, createView});
    workspace.addValueViewer({QObject::tr("Link"), -1,
                              [](const Node& node) { return !isGraphNode(node) && canFollow(node); },
                              createView});
    workspace.addPane({.id = "references",
                       .title = QObject::tr("References"),
                       .area = PaneSpec::Area::Bottom,
                       .order = 25,
                       .create = [&workspace] { return new ReferencesPane(workspace); }});
    workspace.addAction(
        {.id = "links.follow",
         .text = QObject::tr("&Follow Link"),
         .menu = ActionSpec::Menu::Go,
         .order = 300,
         .shortcut = Qt::Key_F12,
         .icon = Glyph::Link,
         .inContextMenu = true,
         .runOn = [follower = new LinkFollower(workspace)](
                      DocumentSession& session) { follower->followCurrent(session); },
         .enabledWhen = [](const DocumentSession& session) { return canFollow(session.currentValue()); }});
    workspace.addAction(
        {.id = "links.references",
         .text = QObject::tr("Find &References"),
         .menu = ActionSpec::Menu::Go,
         .order = 301,
         .shortcut = Qt::SHIFT | Qt::Key_F12,
         .inContextMenu = true,
         .runOn =
             [&workspace](DocumentSession& session) {
                 static_cast<ReferencesPane*>(workspace.showPane("references"))
                     ->findFor(session, session.currentValue());
             },
         .enabledWhen =
             [](const DocumentSession& session) { return canFindReferences(session.currentValue()); }});
}

} // namespace pg
