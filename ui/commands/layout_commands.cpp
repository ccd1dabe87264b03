#include "ui/commands/commands.h"
#include "ui/shell/chrome/document_area.h"
#include "ui/shell/chrome/pane_area.h"
#include "ui/shell/window_workspace.h"

namespace pg {

void installLayoutCommands(WindowWorkspace& workspace) {
    const auto addToggle = [&](const QString& id, const QString& text, PaneSpec::Area area, Qt::Key key) {
        PaneArea* panes = &workspace.documentArea().panes(area);
        workspace.addAction({.id = id,
                             .text = text,
                             .menu = ActionSpec::Menu::View,
                             .submenu = QObject::tr("La&yout"),
                             .order = 800,
                             .shortcut = key,
                             .runOn = [panes](DocumentSession&) { panes->setOpen(!panes->isOpen()); },
                             .isChecked = [panes] { return panes->isOpen(); }});
    };
    addToggle("view.sidePanes", QObject::tr("&Side Panes"), PaneSpec::Area::Side, Qt::Key_F9);
    addToggle("view.bottomPanel", QObject::tr("&Bottom Panel"), PaneSpec::Area::Bottom, Qt::Key_F4);
    workspace.addAction(
        {.id = "view.resetLayout",
         .text = QObject::tr("&Reset Layout"),
         .menu = ActionSpec::Menu::View,
         .submenu = QObject::tr("La&yout"),
         .order = 800,
         .runOn = [&workspace](DocumentSession&) { workspace.documentArea().resetLayout(); }});
}

} // namespace pg
