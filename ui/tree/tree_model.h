#pragma once

#include "ui/tree/row.h"

#include <QAbstractItemModel>

namespace pg {

/// A document as rows, which exist only below what has been expanded. It never resets: a new root is matched
/// against the rows that exist, so views keep their expansion and their selection.
class TreeModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { FieldColumn, ValueColumn, TypeColumn, SizeColumn, ColumnCount };

    explicit TreeModel(const Node& root, QObject* parent = nullptr);

    /// `isEdit` says that the old and the new nodes differ by an edit, so their bytes are worth comparing.
    void setRoot(const Node& root, bool isEdit);

    bool showsUnset() const { return m_showsUnset; }
    void setShowsUnset(bool shows);

    /// The root's row for an invalid index.
    const Row& rowAt(const QModelIndex& index) const;
    const RowCells& cellsAt(const QModelIndex& index) const;

    /// The row that shows a node of the current root or, failing that, its nearest ancestor.
    QModelIndex indexOf(const Node& node) const;

    /// Collapsed rows may forget their children.
    void setExpanded(const QModelIndex& index, bool isExpanded) {
        mutableRowAt(index).isExpanded = isExpanded;
    }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    bool hasChildren(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

Q_SIGNALS:
    /// A row shows only the start of what is in this node.
    void scanWanted(const pg::Node& node) const;

    /// A list has grown, and the rows that it had are now under this range.
    void folded(const QModelIndex& range);

private:
    /// It may be behind, which will do for what a view asks of every row to lay it out.
    Row& mutableRowAt(const QModelIndex& index) const;
    QModelIndex indexOfRow(const Row& row, int column = 0) const;
    Row& loaded(Row& row) const;
    Row* childShowing(Row& row, const Node& node) const;

    void update(Row& row, bool isEdit);
    bool updateInPlace(Row& row);
    void updateRange(Row& range, const Node& list, bool isEdit);
    void fold(Row& row);
    void removeChildren(Row& row, const std::vector<int>& targets);
    void sortChildren(Row& row, const std::vector<int>& targets);
    void insertChildren(Row& row, TreeRows& fresh, const std::vector<bool>& isKept);

    std::unique_ptr<Row> m_root;
    bool m_showsUnset = false;
};

} // namespace pg
