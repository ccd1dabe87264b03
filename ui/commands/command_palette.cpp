#include "ui/commands/commands.h"
#include "ui/common/menu_text.h"
#include "ui/common/picker.h"
#include "ui/shell/window_workspace.h"

#include <QAction>
#include <QPointer>

namespace pg {
namespace {

struct PaletteChoices {
    std::vector<PickerItem> items;
    std::vector<std::function<void()>> runs;
};

/// A notice's buttons have no keys of their own.
void addNoticeChoices(PaletteChoices& choices, Notices& notices) {
    for (const Notice& notice : notices.all()) {
        std::vector<Notice::Button> buttons = notice.buttons;
        buttons.push_back({QObject::tr("Dismiss"), {}});
        for (const Notice::Button& button : buttons) {
            choices.items.push_back({QObject::tr("Notice › %1").arg(withoutMnemonic(button.text)),
                                     notice.text.left(40).simplified() + u'…',
                                     {},
                                     glyphIcon(Glyph::Info)});
            choices.runs.emplace_back([source = QPointer(&notices), key = notice.key, button] {
                if (source)
                    source->press(key, button);
            });
        }
    }
}

void addActionChoices(PaletteChoices& choices, const ActionTable& table) {
    for (const ActionTable::Entry* entry : table.entries()) {
        QAction* action = entry->action;
        QStringList name{table.menuPathOf(entry->spec), withoutMnemonic(action->text())};
        name.removeAll(QString());
        choices.items.push_back({.text = name.join(QStringLiteral(" › ")),
                                 .detail = action->shortcut().toString(QKeySequence::NativeText),
                                 .icon = action->isChecked() ? glyphIcon(Glyph::Tick) : action->icon(),
                                 .isAvailable = action->isEnabled()});
        choices.runs.emplace_back([action] { action->trigger(); });
    }
}

void runFromPalette(WindowWorkspace& workspace) {
    workspace.updateActions();
    PaletteChoices choices;
    if (DocumentSession* session = workspace.current())
        addNoticeChoices(choices, session->notices());
    addNoticeChoices(choices, workspace.notices());
    addActionChoices(choices, workspace.actions());
    if (const auto choice =
            pick(workspace.window(), QObject::tr("Search commands"), std::move(choices.items)))
        std::invoke(choices.runs.at(*choice));
}

} // namespace

void installCommandPalette(WindowWorkspace& workspace) {
    QAction* palette = workspace.addAction({.id = "view.commands",
                                            .text = QObject::tr("Command &Palette…"),
                                            .menu = ActionSpec::Menu::View,
                                            .order = 100,
                                            .icon = Glyph::Command,
                                            .run = [&workspace] { runFromPalette(workspace); }});
    palette->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_P, Qt::CTRL | Qt::Key_P});
}

} // namespace pg
