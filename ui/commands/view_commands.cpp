#include "ui/commands/commands.h"
#include "ui/common/settings.h"
#include "ui/shell/theme/theme.h"
#include "ui/shell/workspace.h"
#include "ui/tree/document_tree.h"

#include <QAction>

namespace pg {
namespace {

void addUnsetFieldsCommand(Workspace& workspace) {
    const auto isShown = std::make_shared<bool>(Settings().value("showUnset").toBool());
    const auto apply = [&workspace, isShown] {
        if (DocumentTree* tree = workspace.tree())
            tree->setShowsUnset(*isShown);
    };
    QObject::connect(&workspace, &Workspace::currentSessionChanged, &workspace, apply);
    workspace.addAction({.id = "view.showUnset",
                         .text = QObject::tr("Show &Unset Fields"),
                         .menu = ActionSpec::Menu::View,
                         .order = 220,
                         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_U,
                         .run =
                             [isShown, apply] {
                                 *isShown = !*isShown;
                                 Settings().setValue("showUnset", *isShown);
                                 apply();
                             },
                         .isChecked = [isShown] { return *isShown; }});
}

void addTreeViewCommands(Workspace& workspace) {
    constexpr auto menu = ActionSpec::Menu::View;
    workspace.addAction({.id = "view.expandAll",
                         .text = QObject::tr("&Expand All"),
                         .menu = menu,
                         .order = 200,
                         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_Right,
                         .scope = ActionSpec::Scope::Tree,
                         .inContextMenu = true,
                         .runOn =
                             [&workspace](DocumentSession&) {
                                 if (!workspace.tree()->expandBelowCurrent())
                                     workspace.showStatus(
                                         QObject::tr("Expanded the first few thousand rows."));
                             },
                         .enabledWhen =
                             [](const DocumentSession& session) {
                                 return session.current().hasFields() || session.current().hasElements();
                             }});
    workspace.addAction(
        {.id = "view.collapseAll",
         .text = QObject::tr("&Collapse All"),
         .menu = menu,
         .order = 201,
         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_Left,
         .scope = ActionSpec::Scope::Tree,
         .runOn = [&workspace](DocumentSession&) { workspace.tree()->collapseEverything(); }});
    workspace.addAction({.id = "view.tree",
                         .text = QObject::tr("Tree"),
                         .menu = menu,
                         .order = 300,
                         .shortcut = Qt::Key_F6,
                         .runOn = [&workspace](DocumentSession&) { workspace.focusTree(); }});
}

void addThemeCommands(Workspace& workspace) {
    const auto chosen = std::make_shared<Theme>(chosenTheme());
    const auto add = [&](const QString& id, const QString& text, Theme theme) {
        workspace.addAction({.id = "view.theme." + id,
                             .text = text,
                             .menu = ActionSpec::Menu::View,
                             .submenu = QObject::tr("T&heme"),
                             .order = 800,
                             .run = [chosen, theme] { chooseTheme(*chosen = theme); },
                             .isChecked = [chosen, theme] { return *chosen == theme; }});
    };
    add("system", QObject::tr("Follow the &System"), Theme::System);
    add("light", QObject::tr("&Light"), Theme::Light);
    add("dark", QObject::tr("&Dark"), Theme::Dark);
}

void addFontCommands(Workspace& workspace) {
    const auto add = [&](const QString& id, const QString& text, int change,
                         const QList<QKeySequence>& keys) {
        const auto run = [change] { chooseFontStep(change == 0 ? 0 : chosenFontStep() + change); };
        workspace
            .addAction({.id = id,
                        .text = text,
                        .menu = ActionSpec::Menu::View,
                        .submenu = QObject::tr("Text &Size"),
                        .order = 810,
                        .run = run})
            ->setShortcuts(keys);
    };
    add("view.largerText", QObject::tr("&Larger Text"), 1,
        {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    add("view.smallerText", QObject::tr("&Smaller Text"), -1, {Qt::CTRL | Qt::Key_Minus});
    add("view.normalText", QObject::tr("&Normal Text Size"), 0, {Qt::CTRL | Qt::Key_0});
}

} // namespace

void installViewCommands(Workspace& workspace) {
    addTreeViewCommands(workspace);
    addUnsetFieldsCommand(workspace);
    addThemeCommands(workspace);
    addFontCommands(workspace);
}

} // namespace pg
