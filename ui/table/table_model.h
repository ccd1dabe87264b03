#pragma once

#include "proto/query/table/cell.h"
#include "ui/table/thumbnails.h"

#include <QAbstractTableModel>

namespace pg {

/// Rows and columns as a grid. Only the rows that were last looked at are kept as nodes.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// Past this a view's pixel positions overflow.
    static constexpr Count mostRows = 40'000'000;

    explicit TableModel(QObject* parent = nullptr);

    /// Resets only when the number of rows or the columns are different; tells whether it did.
    bool setContent(Rows rows, std::vector<Column> columns);

    const Rows& rows() const { return m_rows; }
    const std::vector<Column>& columns() const { return m_columns; }

    /// These scan at a glance.
    Node rowNode(int row) const { return seenRow(row).node; }
    Cell cell(const QModelIndex& index) const;

    bool showsPictures(int row) const;
    bool hasPicture(const QModelIndex& index) const { return seenCell(index).image.has_value(); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct SeenCell {
        QString text;
        bool isNumber = false;
        bool isMuted = false;
        std::optional<EncodedImage> image;
    };
    struct SeenRow {
        Node node;
        QString problem;
        std::map<int, SeenCell> cells;
    };

    SeenRow& seenRow(int row) const;
    const SeenCell& seenCell(const QModelIndex& index) const;
    QVariant rowHeader(int row, int role) const;
    void announceCells(const QList<int>& roles = {});

    Rows m_rows;
    std::vector<Column> m_columns;
    mutable QCache<int, SeenRow> m_seen{500};
    mutable Thumbnails m_thumbnails;
};

} // namespace pg
