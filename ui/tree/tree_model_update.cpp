#include "proto/document/place.h"
#include "ui/tree/row_matching.h"
#include "ui/tree/tree_model.h"

namespace pg {
namespace {

/// A collapsed row with more children than this drops them, rather than make every edit pay for them.
constexpr std::size_t mostHiddenChildren = 100;

bool keepsItsRanges(const Row& row) {
    return row.stride > 1 && !row.children.empty() && row.children.back()->to == row.endElement();
}

} // namespace

void TreeModel::setRoot(const Node& root, bool isEdit) {
    m_root->node = m_root->shown = root;
    update(*m_root, isEdit);

    // Any cell may have changed, and so may any row's arrow. One signal is cheaper than one for each parent.
    Q_EMIT layoutAboutToBeChanged();
    Q_EMIT layoutChanged();
}

void TreeModel::setShowsUnset(bool shows) {
    if (std::exchange(m_showsUnset, shows) != shows)
        setRoot(m_root->node, false);
}

void TreeModel::update(Row& row, bool isEdit) {
    row.cells.reset();
    if (!row.isLoaded)
        return;
    if (!row.isExpanded && row.children.size() > mostHiddenChildren) {
        removeChildren(row, std::vector(row.children.size(), -1));
        row.isLoaded = false;
        return;
    }
    if (!row.holdsElements())
        row.stride = 1;
    while (row.needsFolding())
        fold(row);
    if (keepsItsRanges(row)) {
        for (const auto& range : row.children)
            updateRange(*range, row.shown, isEdit);
        return;
    }
    if (isEdit && row.holdsElements() && updateInPlace(row))
        return;

    TreeRows fresh = row.readChildren(m_showsUnset);
    std::vector<int> targets = matchRows(row.children, fresh, isEdit);
    removeChildren(row, targets);
    std::erase(targets, -1);
    sortChildren(row, targets);

    std::vector<bool> isKept(fresh.size());
    for (const int target : targets)
        isKept[static_cast<std::size_t>(target)] = true;
    insertChildren(row, fresh, isKept);

    for (std::size_t i = 0; i < fresh.size(); ++i) {
        if (!isKept[i])
            continue;
        Row& child = *row.children[i];
        if (child.isRange() && child.to == fresh[i]->to) {
            updateRange(child, row.shown, isEdit);
            continue;
        }
        child.node = std::move(fresh[i]->node);
        child.shown = std::move(fresh[i]->shown);
        child.to = fresh[i]->to;
        child.isBehind = false;
        update(child, isEdit);
    }
}

void TreeModel::updateRange(Row& range, const Node& list, bool isEdit) {
    range.node = range.shown = list;
    update(range, isEdit);
}

/// The elements that an edit left alone keep their nodes, until someone looks at them. The first row's are
/// of a snapshot in which all were as they are now.
bool TreeModel::updateInPlace(Row& row) {
    const Range indexes{row.firstElement(), row.endElement()};
    if (row.stride != 1 || indexes.empty() || indexes.size() != std::ssize(row.children))
        return false;
    Row& first = *row.children.front();
    const std::optional<Range> changed =
        first.isRange() || !first.node.isElement() || first.node.index() != indexes.begin
            ? std::nullopt
            : loneChangeAmong(first.node.parent(), row.shown, indexes);
    if (!changed)
        return false;
    for (const auto& child : row.children) {
        child->cells.reset();
        child->isBehind = true;
    }
    if (!changed->empty()) {
        first.catchUp();
        for (Count index = changed->begin; index < changed->end; ++index)
            row.children[static_cast<std::size_t>(index - indexes.begin)]->catchUp();
    }
    for (const auto& child : row.children) {
        if (child->isLoaded) {
            child->catchUp();
            update(*child, true);
        }
    }
    return true;
}

void TreeModel::fold(Row& row) {
    auto range = std::make_unique<Row>();
    range->node = range->shown = row.shown;
    range->from = row.firstElement();
    range->stride = row.stride;
    row.stride *= Row::mostElements;
    range->to = range->from + row.stride;
    range->isLoaded = true;

    // The rows keep their positions and addresses, so their persistent indexes stay right.
    Q_EMIT layoutAboutToBeChanged();
    range->children = std::exchange(row.children, {});
    range->claimChildren();
    row.children.push_back(std::move(range));
    row.claimChildren();
    Q_EMIT layoutChanged();
    Q_EMIT folded(indexOfRow(*row.children.front()));
}

void TreeModel::removeChildren(Row& row, const std::vector<int>& targets) {
    for (auto end = static_cast<int>(targets.size()); end > 0; --end) {
        int begin = end;
        while (begin > 0 && targets[static_cast<std::size_t>(begin) - 1] < 0)
            --begin;
        if (begin == end)
            continue;
        beginRemoveRows(indexOfRow(row), begin, end - 1);
        row.children.erase(row.children.begin() + begin, row.children.begin() + end);
        row.claimChildren();
        endRemoveRows();
        end = begin + 1;
    }
}

void TreeModel::sortChildren(Row& row, const std::vector<int>& targets) {
    if (std::ranges::is_sorted(targets))
        return;
    Q_EMIT layoutAboutToBeChanged();
    std::ranges::sort(row.children, {},
                      [&](const auto& child) { return targets[static_cast<std::size_t>(child->position)]; });
    row.claimChildren();
    const QModelIndexList before = persistentIndexList();
    QModelIndexList after;
    for (const QModelIndex& index : before)
        after << indexOfRow(rowAt(index), index.column());
    changePersistentIndexList(before, after);
    Q_EMIT layoutChanged();
}

void TreeModel::insertChildren(Row& row, TreeRows& fresh, const std::vector<bool>& isKept) {
    for (auto run = std::find(isKept.begin(), isKept.end(), false); run != isKept.end();) {
        const auto runEnd = std::find(run, isKept.end(), true);
        const auto begin = static_cast<int>(run - isKept.begin());
        const auto end = static_cast<int>(runEnd - isKept.begin());
        beginInsertRows(indexOfRow(row), begin, end - 1);
        row.children.insert(row.children.begin() + begin, std::make_move_iterator(fresh.begin() + begin),
                            std::make_move_iterator(fresh.begin() + end));
        row.claimChildren();
        endInsertRows();
        run = std::find(runEnd, isKept.end(), false);
    }
}

} // namespace pg
