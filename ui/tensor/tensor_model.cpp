#include "ui/tensor/tensor_model.h"

#include "ui/common/look.h"
#include "ui/editors/exact_text.h"

#include <QApplication>

#include <cmath>

namespace pg {
namespace {
constexpr std::size_t longestCell = 4096;
} // namespace

TensorModel::TensorModel(SetElement setElement, QObject* parent)
    : QAbstractTableModel(parent), m_setElement(std::move(setElement)) {}

void TensorModel::show(TensorPtr tensor, TensorSlice slice) {
    const bool keepsSize = tensor && rowCount() > 0 && slice.shown(slice.rowAxis) == rowCount() &&
                           slice.shown(slice.columnAxis) == columnCount();
    if (!keepsSize)
        beginResetModel();
    m_tensor = std::move(tensor);
    m_slice = std::move(slice);
    if (!keepsSize)
        return endResetModel();
    Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    Q_EMIT headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

Count TensorModel::elementIndex(const QModelIndex& cell) const {
    return m_slice.indexAt(m_slice.start(m_slice.rowAxis) + cell.row(),
                           m_slice.start(m_slice.columnAxis) + cell.column());
}

int TensorModel::rowCount(const QModelIndex& parent) const {
    return m_tensor && !parent.isValid() ? m_slice.shown(m_slice.rowAxis) : 0;
}

int TensorModel::columnCount(const QModelIndex& parent) const {
    return m_tensor && !parent.isValid() ? m_slice.shown(m_slice.columnAxis) : 0;
}

QString TensorModel::exactCell(Count index) const {
    return escapedText(m_tensor->type().format(m_tensor->element(index).substr(0, longestCell)));
}

/// Six digits keep the columns narrow; the tooltip and the editor have them all.
QString TensorModel::shortCell(Count index) const {
    const ElementType& type = m_tensor->type();
    return type.kind == ElementType::Kind::Float ? QString::number(type.approximate(m_tensor->element(index)))
                                                 : exactCell(index).left(200);
}

QVariant TensorModel::data(const QModelIndex& cell, int role) const {
    if (!cell.isValid())
        return {};
    const Count index = elementIndex(cell);
    const ElementType& type = m_tensor->type();
    switch (role) {
    case Qt::DisplayRole: return shortCell(index);
    case Qt::EditRole: return exactCell(index);
    case Qt::ToolTipRole:
        return plainToolTip(m_tensor->describeIndex(index) + " = " + exactCell(index).left(500));
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter | (type.isString() ? Qt::AlignLeft : Qt::AlignRight));
    case Qt::ForegroundRole:
        if (type.kind == ElementType::Kind::Float &&
            !std::isfinite(type.approximate(m_tensor->element(index))))
            return toneColor(Tone::Error, QApplication::palette());
        return {};
    default: return {};
    }
}

QVariant TensorModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const int axis = orientation == Qt::Vertical ? m_slice.rowAxis : m_slice.columnAxis;
    if (role != Qt::DisplayRole)
        return {};
    return axis < 0 ? QString() : QString::number(m_slice.start(axis) + section);
}

Qt::ItemFlags TensorModel::flags(const QModelIndex& cell) const {
    const bool isEditable =
        cell.isValid() && m_setElement && !m_tensor->isReadOnly() &&
        (!m_tensor->type().isString() || m_tensor->element(elementIndex(cell)).size() <= longestCell);
    return QAbstractTableModel::flags(cell).setFlag(Qt::ItemIsEditable, isEditable);
}

Status TensorModel::setCell(Count index, const QString& text) {
    const Result<std::string> bytes = unescapedBytes(text);
    PG_TRY(bytes);
    const Result<std::string> element = m_tensor->type().parse(*bytes);
    PG_TRY(element);
    return m_setElement(index, *element);
}

bool TensorModel::setData(const QModelIndex& cell, const QVariant& text, int role) {
    // Text that was left alone must change nothing, not even the payload of a NaN.
    if (role != Qt::EditRole || !flags(cell).testFlag(Qt::ItemIsEditable) || text == data(cell, role))
        return false;
    const Count index = elementIndex(cell);
    const Status status = setCell(index, text.toString());
    Q_EMIT refusalChanged(
        status ? QString()
               : tr("%1 was not changed. %2").arg(m_tensor->describeIndex(index), status.error().message));
    return status.ok();
}

} // namespace pg
