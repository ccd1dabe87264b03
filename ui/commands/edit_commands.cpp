#include "ui/commands/commands.h"
#include "ui/commands/targets.h"
#include "ui/shell/workspace.h"
#include "ui/tree/document_tree.h"

#include <QAction>

namespace pg {
namespace {

QString withStepLabel(const QString& verb, const History::Step& step) {
    return verb + ' ' + QString(step.label).replace('&', "&&").trimmed().left(60);
}

void addHistoryCommands(Workspace& workspace) {
    constexpr auto menu = ActionSpec::Menu::Edit;
    workspace.addAction({.id = "edit.undo",
                         .text = QObject::tr("&Undo"),
                         .menu = menu,
                         .order = 100,
                         .shortcut = QKeySequence::Undo,
                         .icon = Glyph::Undo,
                         .runOn =
                             [&workspace](DocumentSession& session) {
                                 workspace.showStatus({}); // It may still report what is being undone.
                                 session.undo();
                             },
                         .enabledWhen = &DocumentSession::canUndo,
                         .textFor =
                             [](const DocumentSession& session) {
                                 return withStepLabel(QObject::tr("&Undo"),
                                                      *session.document().history.nextUndo());
                             }});
    QAction* redo = workspace.addAction({.id = "edit.redo",
                                         .text = QObject::tr("&Redo"),
                                         .menu = menu,
                                         .order = 101,
                                         .icon = Glyph::Redo,
                                         .runOn = &DocumentSession::redo,
                                         .enabledWhen = &DocumentSession::canRedo,
                                         .textFor = [](const DocumentSession& session) {
                                             return withStepLabel(QObject::tr("&Redo"),
                                                                  *session.document().history.nextRedo());
                                         }});
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
}

bool hasEditableValue(const DocumentSession& session) {
    const Node value = session.currentValue();
    return value.kind() == Node::Kind::Scalar && !value.hasFields() && !value.hasElements();
}

bool hasEditableKey(const DocumentSession& session) {
    return session.current().key().has_value();
}

void addValueCommands(Workspace& workspace) {
    constexpr auto menu = ActionSpec::Menu::Edit;
    constexpr auto scope = ActionSpec::Scope::Tree;
    workspace.addAction(
        {.id = "edit.value",
         .text = QObject::tr("&Edit Value"),
         .menu = menu,
         .order = 300,
         .shortcut = Qt::Key_F2,
         .scope = scope,
         .icon = Glyph::Edit,
         .inContextMenu = true,
         .runOn = [&workspace](DocumentSession&) { workspace.tree()->editCurrent(TreeModel::ValueColumn); },
         .enabledWhen = hasEditableValue});
    workspace.addAction({.id = "edit.renameKey",
                         .text = QObject::tr("Rename &Key"),
                         .menu = menu,
                         .order = 301,
                         .shortcut = Qt::SHIFT | Qt::Key_F2,
                         .icon = Glyph::Edit,
                         .inContextMenu = true,
                         .runOn =
                             [&workspace](DocumentSession&) {
                                 workspace.focusTree();
                                 workspace.tree()->editCurrent(TreeModel::FieldColumn);
                             },
                         .enabledWhen = hasEditableKey});
    workspace.addAction({.id = "edit.setDefault",
                         .text = QObject::tr("Set to Its Default"),
                         .menu = menu,
                         .order = 310,
                         .inContextMenu = true,
                         .runOn =
                             [](DocumentSession& session) {
                                 editSelection(session, QObject::tr("Set to Default"), session.selection(),
                                               [](Edit& edit, const Node& node) {
                                                   return node.isPresent() ? Status() : edit.create(node);
                                               });
                             },
                         .enabledWhen =
                             [](const DocumentSession& session) {
                                 return hasSelection(session) && !session.selection().first().isPresent();
                             }});
}

void duplicateSelection(DocumentSession& session) {
    const Node element = selectedElement(session);
    if (!element) {
        editSelection(session, QObject::tr("Duplicate"), session.selection(), &Edit::duplicate);
        return;
    }
    const auto copyPath = std::make_shared<std::string>();
    const auto fill = [copyPath](Edit& edit, const Node& original) -> Status {
        const std::optional<Value> key = original.key();
        const Result<Value> freeKey = key ? unusedKey(original.parent(), *key) : Value();
        PG_TRY(freeKey);
        *copyPath =
            (key ? original.parent().find(*freeKey) : original.parent().newElement(original.index() + 1))
                .path();
        return edit.duplicate(original);
    };
    session.edit(QObject::tr("Duplicate"), element, fill,
                 [&session, copyPath] { session.revealPath(*copyPath, DocumentSession::Visit::Follow); });
}

void addRemovingCommands(Workspace& workspace) {
    constexpr auto menu = ActionSpec::Menu::Edit;
    constexpr auto scope = ActionSpec::Scope::Tree;
    workspace.addAction({.id = "edit.duplicate",
                         .text = QObject::tr("Duplicate"),
                         .menu = menu,
                         .order = 420,
                         .shortcut = Qt::CTRL | Qt::Key_D,
                         .scope = scope,
                         .icon = Glyph::Duplicate,
                         .inContextMenu = true,
                         .runOn = duplicateSelection,
                         .enabledWhen = [](const DocumentSession& session) {
                             return hasSelection(session) && session.selection().first().isElement();
                         }});
    QAction* remove = workspace.addAction(
        {.id = "edit.delete",
         .text = QObject::tr("&Delete"),
         .menu = menu,
         .order = 430,
         .scope = scope,
         .icon = Glyph::Remove,
         .inContextMenu = true,
         .runOn =
             [](DocumentSession& session) {
                 editSelection(session, QObject::tr("Delete"), session.selection(), &Edit::remove);
             },
         .enabledWhen = hasSelection,
         .textFor =
             [](const DocumentSession& session) {
                 const bool isField = session.selection().count() == 1 && session.current().field() &&
                                      !session.current().isElement();
                 return isField ? QObject::tr("Clear Fiel&d") : QObject::tr("&Delete");
             }});
    remove->setShortcuts({Qt::Key_Delete, Qt::CTRL | Qt::Key_Backspace});
}

/// `to` is the index that the element has afterwards.
void moveElement(DocumentSession& session, const Node& element, Count to) {
    const std::string path = element.key() ? element.path() : element.parent().newElement(to).path();
    session.edit(
        QObject::tr("Move"), element,
        [to](Edit& edit, const Node& node) { return edit.move(node, to > node.index() ? to + 1 : to); },
        [&session, path] { session.revealPath(path, DocumentSession::Visit::Follow); });
}

void addMoveCommand(Workspace& workspace, bool isUp) {
    const Count step = isUp ? -1 : 1;
    workspace.addAction({.id = isUp ? "edit.moveUp" : "edit.moveDown",
                         .text = isUp ? QObject::tr("Move Up") : QObject::tr("Move Down"),
                         .menu = ActionSpec::Menu::Edit,
                         .order = 500,
                         .shortcut = Qt::ALT | (isUp ? Qt::Key_Up : Qt::Key_Down),
                         .scope = ActionSpec::Scope::Tree,
                         .icon = isUp ? Glyph::Up : Glyph::Down,
                         .inContextMenu = true,
                         .runOn =
                             [step](DocumentSession& session) {
                                 const Node element = selectedElement(session);
                                 moveElement(session, element, element.index() + step);
                             },
                         .enabledWhen =
                             [step](const DocumentSession& session) {
                                 const Node element = selectedElement(session);
                                 return element && element.index() + step >= 0 &&
                                        element.index() + step < element.parent().count();
                             }});
}

void moveToAskedIndex(Workspace& workspace, DocumentSession& session) {
    const Node element = selectedElement(session);
    if (const auto to = askIndex(workspace.tree(), QObject::tr("New index"), element.parent().count()))
        moveElement(session, element, *to);
}

} // namespace

void installEditCommands(Workspace& workspace) {
    addHistoryCommands(workspace);
    addValueCommands(workspace);
    addRemovingCommands(workspace);
    addMoveCommand(workspace, true);
    addMoveCommand(workspace, false);
    workspace.addAction(
        {.id = "edit.moveTo",
         .text = QObject::tr("Move to Index…"),
         .menu = ActionSpec::Menu::Edit,
         .order = 510,
         .runOn = std::bind_front(moveToAskedIndex, std::ref(workspace)),
         .enabledWhen = [](const DocumentSession& session) { return !selectedElement(session).isNull(); }});
}

} // namespace pg
