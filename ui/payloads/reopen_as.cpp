#include "ui/payloads/reopen_as.h"

#include "proto/syntax/framing.h"
#include "ui/common/dialogs.h"
#include "ui/shell/workspace.h"

#include <QPointer>

namespace pg {
namespace {

struct WayToReopen {
    QString id;
    QString text;
    std::optional<Encoding> encoding;
    std::optional<Syntax> framing;
};

std::vector<WayToReopen> waysToReopen() {
    std::vector<WayToReopen> ways{
        {"binary", QObject::tr("One &Binary Message"), Encoding::Binary, Syntax::Wire},
        {"text", QObject::tr("&Text Format"), Encoding::Text, Syntax::Wire},
        {"json", QObject::tr("&JSON"), Encoding::Json, {}}};
    for (const auto& framing : Framing::all())
        ways.push_back({QString::fromStdString(std::string(framing->name())), framing->menuTitle(),
                        Encoding::Binary, framing->syntax()});
    ways.push_back({"detected", QObject::tr("&Whatever Is Detected"), {}, {}});
    return ways;
}

bool isOpenThisWay(const DocumentSession* session, const WayToReopen& way) {
    if (!session)
        return false;
    const Format& format = session->document().format;
    return format.encoding == way.encoding &&
           (!way.framing || format.framing.value_or(Syntax::Wire) == way.framing);
}

/// A type that the user chose stays. One that was detected under the wrong framing is worth nothing.
OpenOptions optionsToReopen(const Workspace& workspace, const Document& document, const WayToReopen& way) {
    OpenOptions options = workspace.openOptions();
    if (way.encoding)
        options.encoding = Format{*way.encoding, way.framing, document.format.wrappings}.encodingToName();
    options.framing = way.framing;
    const MessageType* type = document.interpretation->type;
    if (type && options.schemas->find(type->fullName()) &&
        (document.candidates.empty() || document.candidates.front().descriptor != &type->descriptor()))
        options.typeName = type->fullName();
    return options;
}

/// JSON is held as binary, so once it is pasted its text is gone.
bool canReopen(const Workspace& workspace, const DocumentSession& session) {
    return !workspace.isSaving(session) &&
           (!session.path().isEmpty() || session.document().format.encoding != Encoding::Json);
}

bool mayDropEdits(Workspace& workspace, const DocumentSession& session) {
    return !session.isModified() ||
           askChoice(workspace.window(), QObject::tr("Reopen %1 and lose your changes?").arg(session.title()),
                     QObject::tr("Reopening reads it again from the start, and cannot be undone."),
                     {QObject::tr("Reopen")});
}

void reopen(Workspace& workspace, const QPointer<DocumentSession>& session, const WayToReopen& way) {
    if (!mayDropEdits(workspace, *session) || !session)
        return;
    startJobFor(
        *session, QObject::tr("Opening"),
        [path = session->path(), payload = session->document().history.saved().bytes(),
         options = optionsToReopen(workspace, session->document(), way)](Progress& progress) {
            return path.isEmpty() ? openBytes(payload, {}, options, progress)
                                  : openFile(path, options, progress);
        },
        [&workspace, session, before = session->root()](Result<Document> document) {
            if (!document)
                session->notices().postError(document.error());
            else if (!shareSnapshot(before, session->root()))
                session->notices().postError(
                    Error::refused(QObject::tr("Not reopened, as it was edited meanwhile.")));
            else
                session->replaceDocument(*std::move(document));
            workspace.updateActions();
        });
}

} // namespace

void installReopenAs(Workspace& workspace) {
    int order = 170;
    for (const WayToReopen& way : waysToReopen()) {
        ActionSpec spec{
            .id = "file.reopenAs." + way.id,
            .text = way.text,
            .menu = ActionSpec::Menu::File,
            .submenu = QObject::tr("Reopen As"),
            .order = order++,
            .runOn = [&workspace, way](DocumentSession& session) { reopen(workspace, &session, way); },
            .enabledWhen =
                [&workspace](const DocumentSession& session) { return canReopen(workspace, session); }};
        if (way.encoding)
            spec.isChecked = [&workspace, way] { return isOpenThisWay(workspace.current(), way); };
        workspace.addAction(std::move(spec));
    }
}

} // namespace pg
