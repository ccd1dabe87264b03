#include "ui/tree/tree_model.h"

#include "proto/document/place.h"
#include "ui/tree/row_text.h"

namespace pg {
namespace {

bool isSameField(const Node& one, const Node& other) {
    const bool hasTwins = one.isOverridden() || one.kind() == Node::Kind::Damage || one.isUnknown();
    return one.name() == other.name() && one.isOverridden() == other.isOverridden() &&
           (!hasTwins || one.range().begin == other.range().begin);
}

QString textInColumn(const RowCells& cells, int column) {
    switch (column) {
    case TreeModel::FieldColumn: return cells.field;
    case TreeModel::ValueColumn: return cells.value;
    case TreeModel::TypeColumn: return cells.type;
    default: return cells.size;
    }
}

} // namespace

TreeModel::TreeModel(const Node& root, QObject* parent)
    : QAbstractItemModel(parent), m_root(std::make_unique<Row>()) {
    m_root->node = m_root->shown = root;
    m_root->isExpanded = true;
}

Row& TreeModel::mutableRowAt(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<Row*>(index.internalPointer()) : *m_root;
}

const Row& TreeModel::rowAt(const QModelIndex& index) const {
    Row& row = mutableRowAt(index);
    row.catchUp();
    return row;
}

QModelIndex TreeModel::indexOfRow(const Row& row, int column) const {
    return row.parent ? createIndex(row.position, column, &row) : QModelIndex();
}

Row& TreeModel::loaded(Row& row) const {
    if (!std::exchange(row.isLoaded, true)) {
        row.catchUp();
        while (row.needsFolding())
            row.stride *= Row::mostElements;
        row.children = row.readChildren(m_showsUnset);
        row.claimChildren();
    }
    return row;
}

const RowCells& TreeModel::cellsAt(const QModelIndex& index) const {
    const Row& row = rowAt(index);
    if (!row.cells) {
        row.cells = cellsOf(row);
        if (row.shown.isProvisional())
            Q_EMIT scanWanted(row.shown);
    }
    return *row.cells;
}

Row* TreeModel::childShowing(Row& row, const Node& node) const {
    const TreeRows& children = loaded(row).children;
    if (!node.isElement()) {
        const auto found =
            std::ranges::find_if(children, [&](const auto& child) { return isSameField(child->node, node); });
        return found == children.end() ? nullptr : found->get();
    }
    const Count position = (node.index() - row.firstElement()) / row.stride;
    if (!node.isPresent() || !row.holdsElements() || position >= std::ssize(children))
        return nullptr;
    Row& child = *children[static_cast<std::size_t>(position)];
    child.catchUp();
    return child.isRange() ? childShowing(child, node) : &child;
}

QModelIndex TreeModel::indexOf(const Node& node) const {
    Row* row = m_root.get();
    const std::vector<Node> lineage = lineageOf(node);
    // What lies between a row's node and its shown value has no row of its own.
    for (std::size_t step = 0; step < lineage.size(); step = lineageOf(row->shown).size()) {
        const bool isUnderTheRow = step == 0 || lineage[step - 1].name() == row->shown.name();
        Row* child = isUnderTheRow ? childShowing(*row, lineage[step]) : nullptr;
        if (!child)
            break;
        row = child;
    }
    return indexOfRow(*row);
}

QModelIndex TreeModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, mutableRowAt(parent).children[static_cast<std::size_t>(row)].get());
}

QModelIndex TreeModel::parent(const QModelIndex& index) const {
    return index.isValid() ? indexOfRow(*mutableRowAt(index).parent) : QModelIndex();
}

int TreeModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(loaded(mutableRowAt(parent)).children.size());
}

int TreeModel::columnCount(const QModelIndex&) const {
    return ColumnCount;
}

bool TreeModel::hasChildren(const QModelIndex& parent) const {
    const Row& row = mutableRowAt(parent);
    if (parent.column() > 0)
        return false;
    return row.isLoaded || !row.parent ? rowCount(parent) > 0 : row.mayHaveChildren(m_showsUnset);
}

Qt::ItemFlags TreeModel::flags(const QModelIndex& index) const {
    Qt::ItemFlags flags = QAbstractItemModel::flags(index);
    const Row& row = index.column() == ValueColumn ? rowAt(index) : mutableRowAt(index);
    if (!index.isValid() || row.isRange())
        return flags;
    if (index.column() == FieldColumn)
        flags.setFlag(Qt::ItemIsEditable,
                      row.node.isElement() && row.node.parent().kind() == Node::Kind::Map);
    else if (index.column() == ValueColumn)
        flags.setFlag(Qt::ItemIsEditable, row.shown.kind() == Node::Kind::Scalar && !row.shown.hasFields() &&
                                              !row.shown.hasElements());
    return flags;
}

QVariant TreeModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    switch (role) {
    case Qt::DisplayRole: return textInColumn(cellsAt(index), index.column());
    case Qt::AccessibleDescriptionRole: return (cellsAt(index).count + ' ' + cellsAt(index).note).trimmed();
    case Qt::ToolTipRole: {
        const QString value = index.column() == ValueColumn ? cellsAt(index).value : QString();
        return plainToolTip((value + "\n\n" + explanationOf(rowAt(index))).trimmed());
    }
    case Qt::DecorationRole: {
        const Glyph glyph = index.column() == ValueColumn ? cellsAt(index).problem : Glyph::None;
        return glyph == Glyph::None ? QVariant() : glyphIcon(glyph);
    }
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (index.column() == SizeColumn ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    default: return {};
    }
}

QVariant TreeModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal)
        return {};
    if (role == Qt::TextAlignmentRole && section == SizeColumn)
        return (Qt::AlignVCenter | Qt::AlignRight).toInt();
    if (role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Field"), tr("Value"), tr("Type"), tr("Size")}.value(section);
}

} // namespace pg
