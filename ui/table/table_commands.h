#pragma once

#include "ui/shell/workspace.h"
#include "ui/table/table_grid.h"
#include "ui/table/table_loader.h"

#include <QPointer>

namespace pg {

/// What can be done to the cells, rows and columns of the grid, with the keys and menus for it.
class TableCommands : public QObject {
    Q_OBJECT

public:
    TableCommands(Workspace& workspace, TableGrid& grid);

    void setLoader(TableLoader* loader) { m_loader = loader; }

    /// For the cells' editors.
    Status commit(const QModelIndex& index, const Value& value);

    /// The tree goes to what a cell shows, or to its row.
    void revealInTree(const QModelIndex& index, DocumentSession::Visit visit);

    /// Ascending, then descending, then as in the file.
    void cycleSort(int column);

    void askForColumn();
    void setHidden(const std::string& path, bool isHidden);
    void exportTable();

private:
    using Blocks = std::vector<TableGrid::Block>;

    static Count rowsIn(Blocks blocks);

    QAction* addKey(const QString& text, const QKeySequence& keys, std::function<void()> run);
    void showMenu(const QPoint& at, int column, bool isForCells);
    void addColumnActions(QMenu& menu, int column);
    bool canEdit();
    bool takeCommand(const QString& id, const std::function<void()>& runAsUsual);
    void runOnSelectedRows(const QAction& action, const std::function<void()>& command);

    void copy(bool isCut);
    void paste();
    void deleteSelection();
    void deleteRows();
    void clear(const Blocks& blocks);
    void askAndFill(const Blocks& blocks);
    void editCells(const QString& label, const Blocks& blocks,
                   const std::function<Status(Edit&, const Cell&)>& change);
    void run(const QString& label, Count rows, bool keepsRows, DocumentSession::BulkFill fill);

    Workspace& m_workspace;
    TableGrid& m_grid;
    QPointer<TableLoader> m_loader;
    QList<QAction*> m_cellActions;
    Job m_copyJob;
};

} // namespace pg
