#include "ui/schemaless/naming.h"

#include "ui/common/dialogs.h"
#include "ui/schemaless/field_dialog.h"
#include "ui/schemaless/kept_types.h"
#include "ui/schemaless/named_fields.h"
#include "ui/shell/workspace.h"

#include <QFileInfo>

namespace pg {
namespace {

constexpr const char* namesNotice = "named-fields";

void keepNamedType(Workspace& workspace, DocumentSession& session) {
    NamedFields& names = NamedFields::of(workspace, session);
    NameDialog dialog(
        QObject::tr("Keep as a Type"),
        QObject::tr("A name such as Login or acme.api.Login. The type joins the schema library, and "
                    "is offered for files that fit it."),
        {}, workspace.window());
    if (dialog.ask([&] { return names.keepAs(dialog.name()); }))
        session.notices().dismiss(namesNotice);
}

void exportNamedType(Workspace& workspace, DocumentSession& session) {
    Sketch sketch = NamedFields::of(workspace, session).sketch();
    const bool isUnnamed = sketch.fullName() == Sketch().fullName();
    const QString path = askSavePath(workspace.window(), QObject::tr("Export the Names"),
                                     QString::fromStdString(sketch.fullName()) + ".proto",
                                     QObject::tr("Protocol Buffers schemas (*.proto)"));
    if (path.isEmpty())
        return;
    // login.proto gets the message Login, if that can be a name.
    if (const QString stem = QFileInfo(path).baseName(); isUnnamed)
        std::ignore = sketch.rename((stem.left(1).toUpper() + stem.mid(1)).toStdString());
    if (const Status written = writeSketch(sketch, path); !written)
        return workspace.notices().postError(written.error());
    NamedFields::of(workspace, session).markExported();
    workspace.showStatus(QObject::tr("Exported %1").arg(path));
    session.notices().dismiss(namesNotice);
}

void remindToKeepNames(Workspace& workspace, DocumentSession& session) {
    if (NamedFields::of(workspace, session).isKept())
        return;
    session.notices().post(
        {Notice::Level::Info,
         QObject::tr("The names are not part of the file. Keep or export them, or they are lost when this "
                     "tab closes."),
         {{QObject::tr("Keep as a Type…"), [&] { keepNamedType(workspace, session); }, true},
          {QObject::tr("Export as .proto…"), [&] { exportNamedType(workspace, session); }, true}},
         namesNotice});
}

bool mayLoseNames(Workspace& workspace, DocumentSession& session) {
    if (!hasNamedType(session) || NamedFields::of(workspace, session).isStored())
        return true;
    workspace.setCurrent(&session);
    const std::optional<int> choice =
        askChoice(workspace.window(),
                  QObject::tr("Keep the names that you gave to the fields of %1?").arg(session.title()),
                  QObject::tr("They are not part of the file, and will be lost otherwise."),
                  {QObject::tr("Keep as a Type…"), QObject::tr("Don't Keep")});
    if (choice == 0)
        keepNamedType(workspace, session);
    return choice == 1 || NamedFields::of(workspace, session).isStored();
}

void nameCurrentField(Workspace& workspace, DocumentSession& session) {
    const Node node = session.current();
    NamedFields& names = NamedFields::of(workspace, session);
    FieldDialog dialog(node, Sketch::proposalFor(node), workspace.window());
    const auto declare = [&]() -> Status {
        Sketch sketch = names.sketch();
        const Result<SketchField> field = dialog.field();
        PG_TRY(field);
        PG_TRY(sketch.declare(node, *field));
        return names.use(sketch);
    };
    if (dialog.ask(declare))
        remindToKeepNames(workspace, session);
}

void forgetCurrentName(Workspace& workspace, DocumentSession& session) {
    NamedFields& names = NamedFields::of(workspace, session);
    Sketch sketch = names.sketch();
    sketch.forget(session.current());
    if (const Status status = names.use(sketch); !status)
        session.notices().postError(status.error());
}

/// The best of the candidates that the user kept; empty for none.
QString keptCandidateOf(const Document& document) {
    for (const Candidate& candidate : document.candidates)
        if (const MessageType& type = document.interpretation->schemas->type(*candidate.descriptor);
            isKeptType(type))
            return QString::fromStdString(type.fullName());
    return {};
}

/// A type with few names explains little of a file, so detection ranks it but may not dare to choose it. The
/// ranking can change after opening, when the library has loaded.
void offerKeptTypes(DocumentSession* session) {
    auto offer = [session, offered = QString()]() mutable {
        constexpr const char* key = "kept-type";
        if (session->interpretation()->type)
            return session->notices().dismiss(key);
        const QString name = keptCandidateOf(session->document());
        if (name.isEmpty() || std::exchange(offered, name) == name)
            return;
        const auto use = [session, name] {
            session->setType(session->interpretation()->schemas->find(name.toStdString()));
        };
        session->notices().post({Notice::Level::Info,
                                 QObject::tr("This may be your type %1.").arg(name),
                                 {{QObject::tr("Use %1").arg(name), use}},
                                 key});
    };
    offer();
    QObject::connect(session, &DocumentSession::stateChanged, session, offer);
}

} // namespace

bool canNameCurrentField(const DocumentSession& session) {
    return Sketch::canHold(session.current()) && (!session.interpretation()->type || hasNamedType(session));
}

void installNaming(Workspace& workspace) {
    QObject::connect(&workspace, &Workspace::typeChosen, &workspace, [](DocumentSession* session) {
        if (!hasNamedType(*session))
            session->notices().dismiss(namesNotice);
    });
    workspace.addCloseHook(std::bind_front(mayLoseNames, std::ref(workspace)));
    using Menu = ActionSpec::Menu;
    workspace.addAction(
        {.id = "edit.nameField",
         .text = QObject::tr("Name Field…"),
         .menu = Menu::Edit,
         .order = 600,
         .shortcut = Qt::ALT | Qt::Key_N,
         .inContextMenu = true,
         .runOn = [&workspace](DocumentSession& session) { nameCurrentField(workspace, session); },
         .enabledWhen = canNameCurrentField});
    workspace.addAction(
        {.id = "edit.forgetName",
         .text = QObject::tr("Forget the Field's Name"),
         .menu = Menu::Edit,
         .order = 601,
         .inContextMenu = true,
         .runOn = [&workspace](DocumentSession& session) { forgetCurrentName(workspace, session); },
         .enabledWhen =
             [](const DocumentSession& session) {
                 return session.current().field() && canNameCurrentField(session);
             }});
    workspace.addAction(
        {.id = "schema.keepNames",
         .text = QObject::tr("Keep the Names as a Type…"),
         .menu = Menu::Schema,
         .order = 700,
         .runOn = [&workspace](DocumentSession& session) { keepNamedType(workspace, session); },
         .enabledWhen = hasNamedType});
    workspace.addAction(
        {.id = "schema.exportNames",
         .text = QObject::tr("Export the Names as .proto…"),
         .menu = Menu::Schema,
         .order = 701,
         .runOn = [&workspace](DocumentSession& session) { exportNamedType(workspace, session); },
         .enabledWhen = hasNamedType});
    QObject::connect(&workspace, &Workspace::sessionAdded, &workspace, offerKeptTypes);
}

} // namespace pg
