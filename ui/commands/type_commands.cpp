#include "ui/commands/commands.h"
#include "ui/commands/type_picker.h"
#include "ui/common/menu_text.h"
#include "ui/shell/workspace.h"

#include <QAction>
#include <QToolButton>

namespace pg {
namespace {

/// JSON has names where the document has numbers, so another type means reading the file again.
void reimportAs(Workspace& workspace, DocumentSession& session, const MessageType& type) {
    Document retyped = session.document();
    auto interpretation = std::make_shared<Interpretation>(*session.interpretation());
    interpretation->type = &type;
    retyped.interpretation = std::move(interpretation);

    startJobFor(
        session, QObject::tr("Reading as %1").arg(QString::fromStdString(type.name())),
        [retyped](Progress& progress) { return reopen(retyped, progress); },
        [&workspace, &session](Result<Document> document) {
            if (!document) {
                session.notices().postError(document.error());
            } else if (!session.isModified()) {
                session.replaceDocument(std::move(*document));
                Q_EMIT workspace.typeChosen(&session);
            }
        });
}

void chooseDocumentType(Workspace& workspace, DocumentSession& session) {
    const bool isJsonFile = session.document().format.encoding == Encoding::Json && !session.path().isEmpty();
    if (isJsonFile && session.isModified()) {
        session.notices().postError(Error::refused(
            QObject::tr("JSON has to be read again for another type. Save or undo your edits first.")));
        return;
    }
    const SchemaSetPtr schemas = session.interpretation()->schemas;
    auto* anchor = workspace.window()->findChild<QToolButton*>("typeSelector");
    std::optional<const MessageType*> type =
        pickType(anchor, *schemas, session.document().candidates, !isJsonFile);
    if (!type)
        return;
    if (*type && schemas != session.interpretation()->schemas)
        type = session.interpretation()->schemas->find((*type)->fullName());
    if (isJsonFile && *type) {
        reimportAs(workspace, session, **type);
        return;
    }
    session.setType(*type);
    session.notices().dismiss(noTypeNoticeKey);
    Q_EMIT workspace.typeChosen(&session);
}

void postOpeningNotices(DocumentSession& session) {
    QStringList lines;
    for (const Error& notice : session.document().notices)
        lines << notice.describe();
    if (lines.isEmpty())
        session.notices().dismiss("opening");
    else
        session.notices().post({Notice::Level::Warning, lines.join('\n'), {}, "opening"});
}

void explainHowItOpened(Workspace& workspace, DocumentSession& session) {
    postOpeningNotices(session);
    QObject::connect(&session, &DocumentSession::documentReplaced, &session,
                     [&session] { postOpeningNotices(session); });
    if (session.interpretation()->type)
        return;
    std::vector<Notice::Button> buttons;
    for (const char* id : {"schema.chooseType", "schema.add", "schema.addFolder"}) {
        if (QAction* action = workspace.action(id))
            buttons.push_back({withoutMnemonic(action->text()), [action] { action->trigger(); }, true});
    }
    session.notices().post(
        {Notice::Level::Info,
         QObject::tr("No known type fits this content well, so it is shown without a schema. "
                     "It can be edited as it is, or drop its .proto files here."),
         std::move(buttons), noTypeNoticeKey});
    QObject::connect(&session, &DocumentSession::interpretationChanged, &session, [&session] {
        if (session.interpretation()->type)
            session.notices().dismiss(noTypeNoticeKey);
    });
}

} // namespace

void installTypeCommands(Workspace& workspace) {
    workspace.addAction({.id = "schema.chooseType",
                         .text = QObject::tr("Choose &Type…"),
                         .menu = ActionSpec::Menu::Schema,
                         .order = 50,
                         .shortcut = Qt::CTRL | Qt::Key_T,
                         .icon = Glyph::Schema,
                         .runOn = std::bind_front(chooseDocumentType, std::ref(workspace))});
    QObject::connect(&workspace, &Workspace::sessionAdded, &workspace,
                     [&workspace](DocumentSession* session) { explainHowItOpened(workspace, *session); });
}

} // namespace pg
