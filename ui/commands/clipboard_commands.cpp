#include "proto/document/edit/clipping.h"
#include "ui/commands/commands.h"
#include "ui/commands/targets.h"
#include "ui/editors/notation.h"
#include "ui/shell/workspace.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QPointer>

namespace pg {
namespace {

Result<Clipping> clippingOf(const Selection& selection, const Node& root, Progress& progress) {
    constexpr Offset largestClipping = 256'000'000;
    const std::vector<Node> nodes = selection.under(root).nodes();
    Offset size = 0;
    for (const Node& node : nodes)
        size += node.size();
    PG_TRY(checkFitsClipboard(size, largestClipping));
    return copyNodes(nodes, progress);
}

class Copier : public QObject {
    Q_DECLARE_TR_FUNCTIONS(pg::Copier)

public:
    explicit Copier(Workspace& workspace) : QObject(&workspace), m_workspace(workspace) {}

    void copy(DocumentSession& source, bool isCut) {
        const Selection selection = source.selection();
        m_job.start(
            tr("Copying"),
            [selection, root = source.document().root()](Progress& progress) {
                return clippingOf(selection, root, progress);
            },
            [this, session = QPointer(&source), selection, isCut](const Result<Clipping>& clipping) {
                if (clipping)
                    publish(*clipping, selection.count());
                if (session && !clipping)
                    session->notices().postError(clipping.error());
                else if (session && isCut)
                    editSelection(*session, tr("Cut"), selection, &Edit::remove);
            });
    }

    bool isCopying() const { return m_job.isRunning(); }

private:
    void publish(const Clipping& clipping, Count count) {
        auto* data = new QMimeData;
        data->setText(QString::fromStdString(clipping.text));
        data->setData(clippingMimeType, QByteArray::fromStdString(clipping.exact));
        QGuiApplication::clipboard()->setMimeData(data);
        m_workspace.showStatus(count == 1 ? tr("Copied") : tr("Copied %1 values").arg(formatCount(count)));
    }

    Workspace& m_workspace;
    Job m_job;
};

/// A row also stands for the oneof member or the list that it shows, so each gets a chance to take the paste.
Status pasteOnRow(Edit& edit, const Node& node, const Clipping& clipping) {
    for (const Node& target : nodesOnRowOf(node)) {
        if (Edit trial(node); paste(trial, target, clipping)) {
            edit = std::move(trial);
            return {};
        }
    }
    return paste(edit, node, clipping);
}

void pasteAtCurrent(DocumentSession& session) {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    Clipping clipping;
    if (data)
        clipping = {data->text().toStdString(), data->data(clippingMimeType).toStdString()};
    if (clipping.text.empty() && clipping.exact.empty()) {
        session.notices().postError(Error::invalid(QObject::tr("The clipboard holds no text to paste.")));
        return;
    }
    session.edit(QObject::tr("Paste"), session.current(),
                 [clipping = std::move(clipping)](Edit& edit, const Node& node) {
                     return pasteOnRow(edit, node, clipping);
                 });
}

} // namespace

void installClipboardCommands(Workspace& workspace) {
    constexpr auto menu = ActionSpec::Menu::Edit;
    constexpr auto scope = ActionSpec::Scope::Tree;
    auto* copier = new Copier(workspace);
    workspace.addAction({.id = "edit.cut",
                         .text = QObject::tr("Cu&t"),
                         .menu = menu,
                         .order = 200,
                         .shortcut = QKeySequence::Cut,
                         .scope = scope,
                         .icon = Glyph::Cut,
                         .inContextMenu = true,
                         .runOn = [copier](DocumentSession& session) { copier->copy(session, true); },
                         .enabledWhen = hasSelection});
    workspace.addAction({.id = "edit.copy",
                         .text = QObject::tr("&Copy"),
                         .menu = menu,
                         .order = 201,
                         .shortcut = QKeySequence::Copy,
                         .scope = scope,
                         .icon = Glyph::Copy,
                         .inContextMenu = true,
                         .runOn = [copier](DocumentSession& session) { copier->copy(session, false); },
                         .enabledWhen = hasSelection});
    workspace.addAction({.id = "edit.paste",
                         .text = QObject::tr("&Paste"),
                         .menu = menu,
                         .order = 280,
                         .shortcut = QKeySequence::Paste,
                         .scope = scope,
                         .icon = Glyph::Paste,
                         .inContextMenu = true,
                         .runOn = [&workspace, copier](DocumentSession& session) {
                             if (copier->isCopying())
                                 workspace.showStatus(
                                     QObject::tr("Still copying. Paste again when it is done."));
                             else
                                 pasteAtCurrent(session);
                         }});
}

} // namespace pg
