#pragma once

#include "proto/document/check.h"

#include <QAbstractTableModel>

namespace pg {

/// A row for each problem of a report.
class ProblemModel final : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { PathColumn, PositionColumn, MessageColumn, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setReport(std::shared_ptr<const CheckReport> report);
    const Problem& problemAt(int row) const { return m_report->problems[row]; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const CheckReport> m_report;
};

} // namespace pg
