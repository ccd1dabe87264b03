#include "ui/commands/commands.h"
#include "ui/common/dialogs.h"
#include "ui/common/menu_text.h"
#include "ui/shell/window_workspace.h"

#include <QAction>
#include <QHeaderView>
#include <QLineEdit>
#include <QTreeWidget>

namespace pg {
namespace {

struct ShortcutRow {
    QString group;
    QString command;
    QList<QKeySequence> keys;
};

/// The keys that widgets handle themselves, so that no menu shows them.
std::vector<ShortcutRow> shortcutsOfWidgets() {
    const QString tree = QObject::tr("In the tree");
    const QString panes = QObject::tr("In a pane");
    const QString table = QObject::tr("In the table");
    return {{tree, QObject::tr("Edit the value, or open and close the row"), {Qt::Key_Return}},
            {tree, QObject::tr("Commit and edit the next value"), {Qt::Key_Tab}},
            {tree, QObject::tr("Select the whole document"), {Qt::Key_Escape}},
            {panes, QObject::tr("Apply the text that was typed"), {Qt::CTRL | Qt::Key_Return}},
            {panes, QObject::tr("Go back to the tree"), {Qt::Key_Escape}},
            {table, QObject::tr("Select the column"), {Qt::CTRL | Qt::Key_Space}},
            {table, QObject::tr("Select the row"), {Qt::SHIFT | Qt::Key_Space}},
            {table, QObject::tr("Show the cell in the tree"), {Qt::CTRL | Qt::Key_Return}}};
}

std::vector<ShortcutRow> allShortcuts(const ActionTable& table) {
    std::vector<ShortcutRow> rows;
    for (const ActionTable::Entry* entry : table.entries()) {
        const QString separator = QStringLiteral(" › ");
        const QString way = table.menuPathOf(entry->spec) + separator + withoutMnemonic(entry->spec.text);
        if (!entry->action->shortcuts().isEmpty())
            rows.push_back(
                {way.section(separator, 0, 0), way.section(separator, 1), entry->action->shortcuts()});
    }
    std::ranges::move(shortcutsOfWidgets(), std::back_inserter(rows));
    return rows;
}

void listShortcuts(QTreeWidget& list, const std::vector<ShortcutRow>& rows, const QString& query) {
    list.clear();
    QFont bold;
    bold.setBold(true);
    QTreeWidgetItem* group = nullptr;
    for (const ShortcutRow& row : rows) {
        QStringList keys;
        for (const QKeySequence& key : row.keys)
            keys << key.toString(QKeySequence::NativeText);
        const QStringList cells{row.command, keys.join(QObject::tr("  or  "))};
        if (!(row.group + ' ' + cells.join(' ')).contains(query.trimmed(), Qt::CaseInsensitive))
            continue;
        if (!group || group->text(0) != row.group) {
            group = new QTreeWidgetItem(&list, {row.group});
            group->setFont(0, bold);
        }
        group->addChild(new QTreeWidgetItem(cells));
    }
    list.expandAll();
}

void showShortcuts(WindowWorkspace& workspace) {
    auto* search = new QLineEdit;
    search->setPlaceholderText(QObject::tr("Search commands and keys"));
    search->setAccessibleName(search->placeholderText());
    auto* list = new QTreeWidget;
    list->setObjectName("shortcutList");
    list->setAccessibleName(QObject::tr("Keyboard Shortcuts"));
    list->setHeaderLabels({QObject::tr("Command"), QObject::tr("Keys")});
    list->header()->setSectionResizeMode(QHeaderView::Stretch);
    const auto fill = [list, rows = allShortcuts(workspace.actions())](const QString& query) {
        listShortcuts(*list, rows, query);
    };
    fill({});
    QObject::connect(search, &QLineEdit::textChanged, list, fill);
    showSheet(workspace.window(), list->accessibleName(), {search, list});
}

} // namespace

void installShortcutList(WindowWorkspace& workspace) {
    workspace.addAction({.id = "help.shortcuts",
                         .text = QObject::tr("&Keyboard Shortcuts"),
                         .menu = ActionSpec::Menu::Help,
                         .order = 100,
                         .shortcut = Qt::Key_F1,
                         .run = [&workspace] { showShortcuts(workspace); }});
}

} // namespace pg
