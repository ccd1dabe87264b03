#include "ui/commands/commands.h"
#include "ui/common/log.h"
#include "ui/common/picker.h"
#include "ui/shell/window_workspace.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QHeaderView>
#include <QLabel>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace pg {
namespace {

void runFromPalette(WindowWorkspace& workspace) {
    std::vector<PickerItem> items;
    std::vector<QAction*> actions;
    for (const ActionTable::Entry* entry : workspace.actions().entries()) {
        if (!entry->action->isEnabled() || entry->spec.id == "view.commands")
            continue;
        const QString place = workspace.actions().menuPathOf(entry->spec);
        items.push_back({(place.isEmpty() ? place : place + QStringLiteral(" › ")) +
                             withoutMnemonic(entry->action->text()),
                         entry->action->shortcut().toString(QKeySequence::NativeText)});
        actions.push_back(entry->action);
    }
    if (const std::optional<int> choice =
            pick(workspace.window(), QObject::tr("Search commands"), std::move(items)))
        actions.at(*choice)->trigger();
}

void showHelpDialog(QWidget* parent, const QString& title, std::initializer_list<QWidget*> content) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(dialog);
    for (QWidget* widget : content) {
        widget->setAccessibleName(title);
        column->addWidget(widget);
    }
    column->addWidget(buttons);
    dialog->resize(parent->size() * 0.7);
    dialog->show();
}

void showShortcuts(WindowWorkspace& workspace) {
    auto* list = new QTreeWidget;
    list->setHeaderLabels({QObject::tr("Command"), QObject::tr("Keys"), QObject::tr("Where")});
    list->setRootIsDecorated(false);
    list->setAlternatingRowColors(true);
    list->header()->setSectionResizeMode(QHeaderView::Stretch);
    const auto add = [list](const QString& command, const QList<QKeySequence>& keys, const QString& place) {
        list->addTopLevelItem(new QTreeWidgetItem(
            {command, QKeySequence::listToString(keys, QKeySequence::NativeText), place}));
    };
    add(QObject::tr("Edit the value, or open and close the row"), {Qt::Key_Return}, QObject::tr("Tree"));
    add(QObject::tr("Commit and edit the next value"), {Qt::Key_Tab}, QObject::tr("Tree"));
    add(QObject::tr("Select the whole document"), {Qt::Key_Escape}, QObject::tr("Tree"));
    for (const ActionTable::Entry* entry : workspace.actions().entries()) {
        if (!entry->action->shortcuts().isEmpty())
            add(withoutMnemonic(entry->spec.text), entry->action->shortcuts(),
                workspace.actions().menuPathOf(entry->spec));
    }
    showHelpDialog(workspace.window(), QObject::tr("Keyboard Shortcuts"), {list});
}

void showLog(Workspace& workspace) {
    QFile file(logFilePath());
    auto* text = new QPlainTextEdit(file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll())
                                                               : file.errorString());
    text->setReadOnly(true);
    text->setFont(codeFont());
    text->moveCursor(QTextCursor::End);
    QLabel* place = plainLabel(QDir::toNativeSeparators(file.fileName()));
    place->setTextInteractionFlags(Qt::TextSelectableByMouse);
    showHelpDialog(workspace.window(), QObject::tr("Log"), {text, place});
}

void showAbout(Workspace& workspace) {
    QMessageBox::about(workspace.window(), QObject::tr("About Protoglass"),
                       QObject::tr("<h3>Protoglass %1</h3><p>A viewer and editor for Protocol Buffers.</p>"
                                   "<p>Apache License 2.0. Uses Qt %2 under the LGPL; the NOTICE file names "
                                   "the other libraries.</p>")
                           .arg(PROTOGLASS_VERSION, qVersion()));
}

} // namespace

void installHelpCommands(WindowWorkspace& workspace) {
    constexpr auto menu = ActionSpec::Menu::Help;
    QAction* palette = workspace.addAction({.id = "view.commands",
                                            .text = QObject::tr("Command &Palette…"),
                                            .menu = ActionSpec::Menu::View,
                                            .order = 100,
                                            .icon = Glyph::Find,
                                            .run = [&workspace] { runFromPalette(workspace); }});
    palette->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_P, Qt::CTRL | Qt::Key_P});
    workspace.addAction({.id = "help.shortcuts",
                         .text = QObject::tr("&Keyboard Shortcuts"),
                         .menu = menu,
                         .order = 100,
                         .shortcut = Qt::Key_F1,
                         .run = [&workspace] { showShortcuts(workspace); }});
    workspace.addAction(
        {.id = "help.log", .text = QObject::tr("Show &Log"), .menu = menu, .order = 110, .run = [&workspace] {
             showLog(workspace);
         }});
    QAction* about = workspace.addAction({.id = "help.about",
                                          .text = QObject::tr("&About Protoglass"),
                                          .menu = menu,
                                          .order = 900,
                                          .icon = Glyph::Info,
                                          .run = [&workspace] { showAbout(workspace); }});
    about->setMenuRole(QAction::AboutRole);
}

} // namespace pg
