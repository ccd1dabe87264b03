#pragma once

#include "ui/tensor/tensor_slice.h"

#include <QAbstractTableModel>

namespace pg {

/// A slice of a tensor as a table. Reads only the cells that are asked for.
class TensorModel final : public QAbstractTableModel {
    Q_OBJECT

public:
    using SetElement = std::function<Status(Count index, const std::string& element)>;

    /// Without `setElement` it is read-only.
    explicit TensorModel(SetElement setElement, QObject* parent = nullptr);

    /// Keeps the view's place when the table keeps its size. `tensor` may be null.
    void show(TensorPtr tensor, TensorSlice slice);

    const TensorPtr& tensor() const { return m_tensor; }
    const TensorSlice& slice() const { return m_slice; }
    Count elementIndex(const QModelIndex& cell) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& cell, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& cell) const override;
    bool setData(const QModelIndex& cell, const QVariant& text, int role) override;

Q_SIGNALS:
    /// After each attempt to set a cell; empty when it succeeded.
    void refusalChanged(const QString& reason);

private:
    QString exactCell(Count index) const;
    QString shortCell(Count index) const;
    Status setCell(Count index, const QString& text);

    SetElement m_setElement;
    TensorPtr m_tensor;
    TensorSlice m_slice;
};

} // namespace pg
