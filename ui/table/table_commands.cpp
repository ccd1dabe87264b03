#include "ui/table/table_commands.h"

#include "proto/query/bulk.h"
#include "ui/common/menu_text.h"

#include <QHeaderView>
#include <QInputDialog>
#include <QMenu>

namespace pg {

Count TableCommands::rowsIn(Blocks blocks) {
    std::ranges::sort(blocks, {}, [](const TableGrid::Block& block) { return block.rows.begin; });
    Count count = 0;
    Count counted = 0;
    for (const TableGrid::Block& block : blocks) {
        count += std::max<Count>(0, block.rows.end - std::max(block.rows.begin, counted));
        counted = std::max(counted, block.rows.end);
    }
    return count;
}

TableCommands::TableCommands(Workspace& workspace, TableGrid& grid)
    : QObject(&grid), m_workspace(workspace), m_grid(grid) {
    m_cellActions = {addKey(tr("Show in &Tree"), Qt::CTRL | Qt::Key_Return,
                            [this] {
                                revealInTree(m_grid.currentIndex(), DocumentSession::Visit::Jump);
                                m_workspace.focusTree();
                            }),
                     addKey(tr("C&ut"), QKeySequence::Cut, [this] { copy(true); }),
                     addKey(tr("&Copy"), QKeySequence::Copy, [this] { copy(false); }),
                     addKey(tr("&Paste"), QKeySequence::Paste, [this] { paste(); }),
                     addKey(tr("&Set Selected Cells…"), {}, [this] { askAndFill(m_grid.selectedBlocks()); }),
                     addKey(tr("C&lear Selected Cells"), {}, [this] { clear(m_grid.selectedBlocks()); }),
                     addKey(tr("&Delete Selected Rows"), {}, [this] { deleteRows(); })};
    constexpr std::array icons{Glyph::Link, Glyph::Cut,  Glyph::Copy,  Glyph::Paste,
                               Glyph::Edit, Glyph::None, Glyph::Remove};
    for (std::size_t i = 0; i < icons.size(); ++i)
        m_cellActions[i]->setIcon(glyphIcon(icons[i]));
    addKey({}, QKeySequence::Delete, [this] { deleteSelection(); });
    grid.addAction(workspace.action("edit.duplicate"));
    workspace.addCommandHook(
        [self = QPointer(this)](const QString& id, const std::function<void()>& runAsUsual) {
            return self && self->takeCommand(id, runAsUsual);
        });

    QHeaderView* columns = grid.horizontalHeader();
    QHeaderView* rows = grid.verticalHeader();
    connect(columns, &QHeaderView::sectionClicked, this, &TableCommands::cycleSort);
    connect(&grid, &QWidget::customContextMenuRequested, this, [this](const QPoint& at) {
        showMenu(m_grid.viewport()->mapToGlobal(at), m_grid.currentIndex().column(), true);
    });
    connect(rows, &QWidget::customContextMenuRequested, this, [this, rows](const QPoint& at) {
        if (const int row = rows->logicalIndexAt(at); !m_grid.selectionModel()->rowIntersectsSelection(row))
            m_grid.selectRow(row);
        showMenu(rows->mapToGlobal(at), -1, true);
    });
    connect(columns, &QWidget::customContextMenuRequested, this, [this, columns](const QPoint& at) {
        showMenu(columns->mapToGlobal(at), columns->logicalIndexAt(at), false);
    });
}

QAction* TableCommands::addKey(const QString& text, const QKeySequence& keys, std::function<void()> run) {
    auto* action = new QAction(text, this);
    action->setShortcut(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    connect(action, &QAction::triggered, this, [this, run = std::move(run)] {
        if (m_loader && m_grid.selectionModel()->hasSelection())
            run();
    });
    m_grid.addAction(action);
    return action;
}

/// While the grid has the keyboard, the Edit menu means its selection rather than the tree's.
bool TableCommands::takeCommand(const QString& id, const std::function<void()>& runAsUsual) {
    if (!m_loader || m_grid.window()->focusWidget() != &m_grid)
        return false;
    const auto onRows = [&] { runOnSelectedRows(*m_workspace.action(id), runAsUsual); };
    const std::map<QString, std::function<void()>> commands{{"edit.cut", [this] { copy(true); }},
                                                            {"edit.copy", [this] { copy(false); }},
                                                            {"edit.paste", [this] { paste(); }},
                                                            {"edit.delete", [this] { deleteSelection(); }},
                                                            {"edit.copyAs", onRows},
                                                            {"edit.duplicate", onRows},
                                                            {"edit.saveRecords", onRows}};
    const auto command = commands.find(id.section('.', 0, 1));
    if (command == commands.end())
        return false;
    if (m_grid.selectionModel()->hasSelection())
        command->second();
    else
        m_workspace.showStatus(tr("Select some cells or rows of the table first."));
    return true;
}

void TableCommands::runOnSelectedRows(const QAction& action, const std::function<void()>& command) {
    if (!canEdit())
        return;
    const Rows rows = m_grid.table().rows().within(m_grid.selectedRowRanges());
    if (constexpr Count mostApart = 20'000; !rows.set()->isOneList() && rows.count() > mostApart)
        return m_workspace.showStatus(
            tr("That takes at most %1 rows from several lists.").arg(formatCount(mostApart)));
    const QPointer session(&m_loader->session());
    const Node current = session->current();
    const Selection ofTree = session->selection();
    session->setPlace(current, rows.asSelection());
    if (action.isEnabled())
        command();
    else
        m_workspace.showStatus(tr("That does not apply to these rows."));
    // Otherwise the tree has announced its place anew.
    if (session && session->current().shared() == current.shared())
        session->setPlace(current, ofTree);
}

void TableCommands::showMenu(const QPoint& at, int column, bool isForCells) {
    if (!m_loader)
        return;
    m_grid.setFocus();
    QMenu menu(&m_grid);
    if (isForCells && m_grid.selectionModel()->hasSelection()) {
        menu.addActions(m_cellActions);
        for (const char* id : {"edit.duplicate", "edit.saveRecords"}) {
            if (QAction* action = m_workspace.action(id); action->isEnabled())
                menu.addAction(action);
        }
    }
    const auto test = isForCells && column >= 0
                          ? m_grid.table()
                                .cell(m_grid.currentIndex())
                                .testFor(m_grid.table().columns()[column], m_loader->table().isOfMap())
                          : std::nullopt;
    menu.addSeparator();
    if (test) {
        menu.addAction(glyphIcon(Glyph::Filter), tr("&Filter by This Value"), this, [this, test] {
            m_loader->change([&](TableSpec& spec) {
                const bool hasOr = spec.filter.find(" or ") != std::string::npos;
                spec.filter = spec.filter.empty()
                                  ? *test
                                  : (hasOr ? '(' + spec.filter + ')' : spec.filter) + " and " + *test;
            });
        });
    }
    if (column >= 0)
        addColumnActions(menu, column);
    menu.addAction(glyphIcon(Glyph::Add), tr("&Add Column…"), this, &TableCommands::askForColumn);
    menu.exec(at);
}

void TableCommands::addColumnActions(QMenu& menu, int column) {
    const Column spec = m_grid.table().columns()[column];
    const QString title = menuText(spec.title);
    const auto whole = [this, spec] { return Blocks{{{0, m_grid.table().rows().count()}, {spec}}}; };
    const QString count = formatCount(m_grid.table().rows().count());
    menu.addAction(tr("S&ort by “%1”").arg(title), this, [this, column] { cycleSort(column); });
    menu.addAction(tr("&Hide “%1”").arg(title), this, [this, spec] { setHidden(spec.path, true); });
    menu.addSeparator();
    menu.addAction(tr("S&et “%1” in All %2 Rows…").arg(title, count), this,
                   [this, whole] { askAndFill(whole()); });
    menu.addAction(tr("&Remove “%1” from All %2 Rows").arg(title, count), this,
                   [this, whole] { clear(whole()); });
    menu.addSeparator();
}

void TableCommands::revealInTree(const QModelIndex& index, DocumentSession::Visit visit) {
    if (!m_loader || !m_loader->isCurrent() || !index.isValid())
        return;
    const Node node = m_grid.table().cell(index).node;
    const bool isForRow = visit == DocumentSession::Visit::Follow || !node.isPresent();
    m_loader->session().reveal(isForRow ? m_grid.table().rowNode(index.row()) : node, visit);
}

void TableCommands::cycleSort(int column) {
    if (!m_loader || column >= m_grid.table().columnCount())
        return;
    m_loader->change([path = m_grid.table().columns()[column].path](TableSpec& spec) {
        const bool wasSorted = spec.sortedBy == path;
        spec.sortedBy = wasSorted && spec.isDescending ? std::string() : path;
        spec.isDescending = wasSorted && !spec.isDescending;
    });
}

void TableCommands::askForColumn() {
    const std::string path =
        QInputDialog::getText(&m_grid, tr("Add Column"), tr("Path from the row, such as input[0]:"))
            .trimmed()
            .toStdString();
    if (path.empty() || !m_loader)
        return;
    if (const Result<Column> column = m_loader->table().columnFor(path); !column)
        return m_loader->session().notices().postError(column.error());
    m_loader->change([&](TableSpec& spec) {
        spec.addedColumns.push_back(path);
        spec.hiddenColumns.erase(path);
    });
}

void TableCommands::setHidden(const std::string& path, bool isHidden) {
    m_loader->change([&](TableSpec& spec) {
        if (isHidden)
            spec.hiddenColumns.insert(path);
        else
            spec.hiddenColumns.erase(path);
    });
}

bool TableCommands::canEdit() {
    if (m_loader && !m_loader->isCurrent())
        m_workspace.showStatus(tr("The table is catching up with the last change. Try again in a moment."));
    return m_loader && m_loader->isCurrent();
}

Status TableCommands::commit(const QModelIndex& index, const Value& value) {
    if (!canEdit())
        return Error::refused(tr("The table is catching up with the last change. Press Enter again."));
    const Column column = m_grid.table().columns()[index.column()];
    const auto change = [column, value](Edit& edit, const Node& row) {
        const Cell cell = RowReader(row).cell(column);
        return cell.isKey ? edit.rename(cell.node, value) : edit.set(cell.single(), value);
    };
    return m_loader->session().tryEdit(tr("Set %1").arg(QString::fromStdString(column.title)),
                                       m_grid.table().rows().at(index.row()), change,
                                       [loader = m_loader] { loader->keepRows(); });
}

/// The rows are nodes of the current snapshot, so the fills have no use for the root that they are given.
void TableCommands::run(const QString& label, Count rows, bool keepsRows, DocumentSession::BulkFill fill) {
    if (!canEdit())
        return;
    const QString report =
        (keepsRows ? tr("Rows changed: %1") : tr("Rows deleted: %1")).arg(formatCount(rows));
    const auto finish = [&workspace = m_workspace, loader = m_loader, keepsRows,
                         report](const Status& status) {
        if (!status)
            return loader->session().notices().postError(status.error());
        if (keepsRows)
            loader->keepRows();
        workspace.showStatus(report);
    };
    m_loader->session().editInBackground(label, std::move(fill), finish);
}

void TableCommands::editCells(const QString& label, const Blocks& blocks,
                              const std::function<Status(Edit&, const Cell&)>& change) {
    run(label, rowsIn(blocks), true,
        [rows = m_grid.table().rows(), blocks, change](Edit& edit, const Node&,
                                                       Progress& progress) -> Status {
            const auto changeOne = [&](const Cell& cell, Count, Count) { return change(edit, cell); };
            for (const TableGrid::Block& block : blocks)
                PG_TRY(changeCells(rows.within({block.rows}), block.columns, changeOne, progress));
            return {};
        });
}

void TableCommands::clear(const Blocks& blocks) {
    const bool isOneColumn = blocks.size() == 1 && blocks.front().columns.size() == 1;
    editCells(isOneColumn ? tr("Remove %1").arg(QString::fromStdString(blocks.front().columns.front().title))
                          : tr("Clear cells"),
              blocks, [](Edit& edit, const Cell& cell) { return cell.clear(edit); });
}

void TableCommands::askAndFill(const Blocks& blocks) {
    const auto asked = m_grid.table().rows().set();
    bool isAccepted = false;
    const QString text =
        QInputDialog::getText(&m_grid, tr("Set Cells"), tr("New value:"), QLineEdit::Normal, {}, &isAccepted);
    if (isAccepted && asked == m_grid.table().rows().set())
        editCells(tr("Set cells"), blocks, [value = text.toStdString()](Edit& edit, const Cell& cell) {
            return cell.setText(edit, value);
        });
}

void TableCommands::deleteSelection() {
    if (m_grid.hasWholeRowsSelected())
        deleteRows();
    else
        clear(m_grid.selectedBlocks());
}

void TableCommands::deleteRows() {
    run(tr("Delete rows"), rowsIn(m_grid.selectedBlocks()), false,
        [rows = m_grid.table().rows(), ranges = m_grid.selectedRowRanges()](Edit& edit, const Node&,
                                                                            Progress& progress) {
            return removeRows(edit, rows.within(ranges), progress);
        });
}

} // namespace pg
