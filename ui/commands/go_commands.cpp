#include "ui/commands/commands.h"
#include "ui/commands/targets.h"
#include "ui/shell/chrome/path_bar.h"
#include "ui/shell/workspace.h"
#include "ui/tree/document_tree.h"

#include <QAction>

namespace pg {
namespace {

/// The nearest list around the current row, or else the first one in the document.
Node listToGoIn(const DocumentSession& session) {
    for (Node node = session.currentValue(); node; node = node.parent()) {
        if (node.count() > 0)
            return node;
    }
    for (const Node& field : session.root().children()) {
        if (field.kind() == Node::Kind::List && field.count() > 0)
            return field;
    }
    return {};
}

void goToElement(Workspace& workspace, DocumentSession& session) {
    const Node list = listToGoIn(session);
    const std::string stem = list.parent() ? list.path() : std::string();
    const QString prompt = stem.empty() ? QObject::tr("Record") : QString::fromStdString(stem);
    if (!list.isProvisional()) {
        if (const std::optional<Count> index = askIndex(workspace.tree(), prompt, list.count()))
            session.reveal(list.at(*index));
        return;
    }
    // Its length is not known yet, and a path waits for that.
    auto* bar = workspace.window()->findChild<PathBar*>();
    bar->setFocus();
    bar->setText(QString::fromStdString(stem + "[0]"));
    bar->setSelection(static_cast<int>(bar->text().size()) - 2, 1);
    bar->setModified(true);
}

void addTabCommand(Workspace& workspace, bool isNext) {
    QAction* action = workspace.addAction(
        {.id = isNext ? "go.nextTab" : "go.previousTab",
         .text = isNext ? QObject::tr("Next &Tab") : QObject::tr("Previous T&ab"),
         .menu = ActionSpec::Menu::Go,
         .order = 800,
         .runOn = [&workspace, isNext](DocumentSession& session) {
             const std::vector<DocumentSession*> all = workspace.sessions();
             const auto position = static_cast<std::size_t>(std::ranges::find(all, &session) - all.begin());
             workspace.setCurrent(all[(position + (isNext ? 1 : all.size() - 1)) % all.size()]);
         }});
    // The first is the one that a menu shows, where Qt's own would read "Ctrl+Shift+Backtab".
    action->setShortcuts({Qt::CTRL | (isNext ? Qt::Key_PageDown : Qt::Key_PageUp),
                          isNext ? QKeySequence::NextChild : QKeySequence::PreviousChild});
}

} // namespace

void installGoCommands(Workspace& workspace) {
    constexpr auto menu = ActionSpec::Menu::Go;
    workspace.addAction({.id = "go.back",
                         .text = QObject::tr("&Back"),
                         .menu = menu,
                         .order = 100,
                         .shortcut = Qt::ALT | Qt::Key_Left,
                         .icon = Glyph::Back,
                         .runOn = &DocumentSession::goBack,
                         .enabledWhen = &DocumentSession::canGoBack});
    workspace.addAction({.id = "go.forward",
                         .text = QObject::tr("&Forward"),
                         .menu = menu,
                         .order = 101,
                         .shortcut = Qt::ALT | Qt::Key_Right,
                         .icon = Glyph::Forward,
                         .runOn = &DocumentSession::goForward,
                         .enabledWhen = &DocumentSession::canGoForward});
    workspace.addAction({.id = "go.path",
                         .text = QObject::tr("Go to Pat&h"),
                         .menu = menu,
                         .order = 200,
                         .shortcut = Qt::CTRL | Qt::Key_L,
                         .runOn = [&workspace](DocumentSession&) {
                             auto* bar = workspace.window()->findChild<PathBar*>();
                             bar->setFocus();
                             bar->selectAll();
                         }});
    workspace.addAction(
        {.id = "go.element",
         .text = QObject::tr("Go to &Element or Record…"),
         .menu = menu,
         .order = 201,
         .shortcut = Qt::CTRL | Qt::Key_J,
         .runOn = std::bind_front(goToElement, std::ref(workspace)),
         .enabledWhen = [](const DocumentSession& session) { return !listToGoIn(session).isNull(); }});
    addTabCommand(workspace, true);
    addTabCommand(workspace, false);
}

} // namespace pg
