#include "ui/table/table_model.h"

#include "proto/document/place.h"
#include "proto/document/summary.h"
#include "ui/common/look.h"

#include <QApplication>

namespace pg {
namespace {

/// A large row may hold a level that takes too long to scan in full.
Node glancingAt(const Node& row) {
    constexpr Offset smallRow = 64 << 10;
    if (row.size() <= smallRow)
        return row;
    const Node glance = sameNodeUnder(Node::root(row.snapshot(), row.interpretation(), Effort::Glance), row);
    return glance ? glance : row;
}

QString problemOfRow(const Node& row) {
    constexpr Offset largestChecked = 4 << 20;
    if (row.isOverridden())
        return QObject::tr("A later entry with the same key replaces this one.");
    const Flaw flaw = row.size() <= largestChecked ? row.flaw() : Flaw::None;
    return flaw == Flaw::None ? QString() : describe(flaw);
}

} // namespace

TableModel::TableModel(QObject* parent) : QAbstractTableModel(parent) {
    connect(&m_thumbnails, &Thumbnails::ready, this, [this] { announceCells({Qt::DecorationRole}); });
}

bool TableModel::setContent(Rows rows, std::vector<Column> columns) {
    const bool resets = rows.count() != m_rows.count() ||
                        !std::ranges::equal(columns, m_columns, {}, &Column::path, &Column::path);
    if (resets)
        beginResetModel();
    m_rows = std::move(rows);
    m_columns = std::move(columns);
    m_seen.clear();
    m_thumbnails.clear();
    if (resets) {
        endResetModel();
    } else if (rowCount() > 0) {
        announceCells();
        Q_EMIT headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
    }
    return resets;
}

void TableModel::announceCells(const QList<int>& roles) {
    if (rowCount() > 0 && columnCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1), roles);
}

TableModel::SeenRow& TableModel::seenRow(int row) const {
    if (!m_seen.contains(row)) {
        const Node node = glancingAt(m_rows.at(row));
        m_seen.insert(row, new SeenRow{node, problemOfRow(node), {}});
    }
    return *m_seen.object(row);
}

Cell TableModel::cell(const QModelIndex& index) const {
    return index.isValid() ? RowReader(rowNode(index.row())).cell(m_columns[index.column()]) : Cell();
}

const TableModel::SeenCell& TableModel::seenCell(const QModelIndex& index) const {
    SeenRow& row = seenRow(index.row());
    const auto [found, isNew] = row.cells.try_emplace(index.column());
    SeenCell& seen = found->second;
    const Cell read = isNew ? cell(index) : Cell();
    if (isNew && row.node.kind() == Node::Kind::Damage && index.column() == 0) {
        seen.text = row.problem;
    } else if (read.isKey) {
        seen.text = QString::fromStdString(read.text()).left(200);
    } else if (read.hasValue()) {
        const Node shown = read.single().isPresent() ? read.single() : read.value;
        const ValueType type =
            shown.kind() == Node::Kind::Scalar ? shown.valueType().type : ValueType::Message;
        seen = {summarize(shown), isNumeric(type) && type != ValueType::Enum && type != ValueType::Bool,
                !shown.isPresent(), imageIn(shown)};
        if (seen.image && shown.kind() == Node::Kind::Scalar)
            seen.text = QString(seen.image->format).toUpper() + " · " + formatSize(seen.image->bytes.size());
        if (seen.isMuted && isStringOrBytes(type))
            seen.text.clear();
    }
    return seen;
}

bool TableModel::showsPictures(int row) const {
    constexpr int mostLookedAt = 100;
    for (int column = 0; column < std::min(columnCount(), mostLookedAt); ++column) {
        if (hasPicture(index(row, column)))
            return true;
    }
    return false;
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(std::min(m_rows.count(), mostRows));
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index) | (index.isValid() ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const SeenCell& seen = seenCell(index);
    const QString& problem = seenRow(index.row()).problem;
    switch (role) {
    case Qt::DisplayRole: return seen.text;
    case Qt::ToolTipRole: return plainToolTip(problem.isEmpty() ? seen.text : problem);
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter | (seen.isNumber ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::ForegroundRole:
        return seen.isMuted ? toneColor(Tone::Muted, QApplication::palette()) : QVariant();
    case Qt::BackgroundRole:
        return problem.isEmpty() ? QVariant() : toneBackground(Tone::Error, QApplication::palette());
    case Qt::DecorationRole: {
        const QPixmap picture =
            seen.image ? m_thumbnails.of(qint64{index.row()} << 32 | index.column(), *seen.image) : QPixmap();
        return picture.isNull() ? QVariant() : picture;
    }
    default: return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (section < 0 || section >= (orientation == Qt::Vertical ? rowCount() : columnCount()))
        return {};
    if (orientation == Qt::Vertical)
        return rowHeader(section, role);
    if (role == Qt::ToolTipRole)
        return plainToolTip(QString::fromStdString(m_columns[section].path));
    return role == Qt::DisplayRole ? QString::fromStdString(m_columns[section].title) : QVariant();
}

QVariant TableModel::rowHeader(int row, int role) const {
    if (role == Qt::DisplayRole)
        return QString::number(m_rows.numberAt(row));
    return role == Qt::ToolTipRole ? plainToolTip(QString::fromStdString(rowNode(row).path())) : QVariant();
}

} // namespace pg
