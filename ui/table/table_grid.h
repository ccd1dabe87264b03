#pragma once

#include "ui/table/table_model.h"

#include <QTableView>

namespace pg {

/// The view of a TableModel. Nothing that it does visits every row.
class TableGrid : public QTableView {
    Q_OBJECT

public:
    /// A rectangle of the selection.
    struct Block {
        Range rows;
        std::vector<Column> columns;
    };

    explicit TableGrid(QWidget* parent = nullptr);

    TableModel& table() const { return *m_model; }

    /// Keeps the widths of the columns and, for the same source, the user's place.
    void setContent(Rows rows, std::vector<Column> columns, bool isSameSource);

    /// Whether the current cell is being moved by code, which is not the user going there.
    bool isMovingItself() const { return m_isMovingItself; }
    void moveTo(int row);

    /// For a new order, in which the selected places hold other rows. With -1 no row is current.
    void showFromTop(int currentRow);

    /// Shown, and read out, if there are no rows. Call it after setContent().
    void setHint(const QString& hint);

    std::vector<Block> selectedBlocks() const;
    std::vector<Range> selectedRowRanges() const;

    /// The columns that any selected cell is in.
    std::vector<Column> selectedColumns() const;

    bool hasWholeRowsSelected() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    /// The default would decode every row until one matches.
    void keyboardSearch(const QString&) override {}

private:
    void fitColumns();

    TableModel* m_model;
    std::map<std::string, int> m_widths;
    bool m_isMovingItself = false;
};

} // namespace pg
