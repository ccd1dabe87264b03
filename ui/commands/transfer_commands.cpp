#include "ui/commands/commands.h"
#include "ui/commands/targets.h"
#include "ui/common/dialogs.h"
#include "ui/shell/files/save_target.h"
#include "ui/shell/workspace.h"

#include <QFileInfo>

namespace pg {
namespace {

using ExportedPart = std::function<Node(Progress&)>;

void writePart(Workspace& workspace, const ExportedPart& part, const SaveTarget& target, bool allowLoss) {
    const QString name = QFileInfo(target.path).fileName();
    const auto write = [part, target, allowLoss](Progress& progress) -> Status {
        const Node root = part(progress);
        if (!root)
            return Error::cancelled();
        PG_TRY(saveFile({root, nullptr, target.format, allowLoss}, target.path, progress));
        return {};
    };
    const auto finish = [&workspace, part, target, allowLoss, name](const Status& status) {
        if (status)
            workspace.showStatus(QObject::tr("Saved %1").arg(name));
        else if (status.error().kind != Error::Kind::Loss || allowLoss)
            workspace.notices().postError(status.error());
        else if (confirmLoss(workspace.window(), target.path, status.error()))
            writePart(workspace, part, target, true);
    };
    startJobFor(workspace, QObject::tr("Saving %1").arg(name), write, finish);
}

bool isOneMessageSelected(const DocumentSession& session) {
    return session.selection().count() == 1 && session.selection().first().hasFields();
}

bool areRecordsSelected(const DocumentSession& session) {
    return !session.selection().indexesIn(session.root()).empty();
}

void exportPart(Workspace& workspace, const QString& name, const Format& format, const ExportedPart& part) {
    if (const auto target = askSaveTarget(workspace.window(), QObject::tr("Save Selection As"), name, format))
        writePart(workspace, part, *target, false);
}

void saveSelectedMessage(Workspace& workspace, DocumentSession& session) {
    const Node message = session.selection().first();
    const Format format{session.document().format.encoding};
    const QString name = QString::fromStdString(message.name().empty() ? "record" : message.name());
    exportPart(workspace, name + suffixFor(format), format,
               [message](Progress& progress) { return withFullEffort(message, progress); });
}

void saveSelectedRecords(Workspace& workspace, DocumentSession& session) {
    const Format& format = session.document().format;
    const auto part = [root = session.root(),
                       indexes = session.selection().indexesIn(session.root())](Progress& progress) {
        const Node stream = withFullEffort(root, progress);
        return stream ? selectRecords(stream, indexes) : stream;
    };
    exportPart(workspace, "selection-" + session.title(), format, part);
}

void replaceFromFile(Workspace& workspace, DocumentSession& session) {
    const Node message = session.selection().first();
    const QString path = askOpenPath(workspace.window(), QObject::tr("Replace from File"));
    if (path.isEmpty())
        return;
    OpenOptions options = workspace.openOptions();
    options.typeName = message.messageType() ? message.messageType()->fullName() : "none";
    options.framing = Syntax::Wire;
    const auto fill = [message, path, options](Edit& edit, const Node& root, Progress& progress) -> Status {
        const Node target = shareSnapshot(root, message) ? sameNodeUnder(root, message) : Node();
        if (!target)
            return Error::refused(QObject::tr("The document has changed in the meantime. Try again."));
        const Result<Document> source = openFile(path, options, progress);
        PG_TRY(source);
        if (!source->notices.empty())
            return source->notices.front(); // Some of the file was left out.
        return edit.assign(target, source->root());
    };
    session.editInBackground(QObject::tr("Replace from File"), fill);
}

} // namespace

void installTransferCommands(Workspace& workspace) {
    constexpr auto menu = ActionSpec::Menu::Edit;
    workspace.addAction({.id = "edit.saveMessage",
                         .text = QObject::tr("Save Message As…"),
                         .menu = menu,
                         .order = 700,
                         .icon = Glyph::Export,
                         .inContextMenu = true,
                         .runOn = std::bind_front(saveSelectedMessage, std::ref(workspace)),
                         .enabledWhen = isOneMessageSelected});
    workspace.addAction({.id = "edit.saveRecords",
                         .text = QObject::tr("Save Records as a New Stream…"),
                         .menu = menu,
                         .order = 701,
                         .inContextMenu = true,
                         .runOn = std::bind_front(saveSelectedRecords, std::ref(workspace)),
                         .enabledWhen = areRecordsSelected});
    workspace.addAction({.id = "edit.replaceFromFile",
                         .text = QObject::tr("Replace Message from File…"),
                         .menu = menu,
                         .order = 702,
                         .inContextMenu = true,
                         .runOn = std::bind_front(replaceFromFile, std::ref(workspace)),
                         .enabledWhen = isOneMessageSelected});
}

} // namespace pg
