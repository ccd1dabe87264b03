#include "ui/tree/document_tree.h"

#include <QScopedValueRollback>

namespace pg {
namespace {

std::vector<int> positionsOf(const Row& row) {
    std::vector<int> positions;
    for (const Row* at = &row; at->parent; at = at->parent)
        positions.push_back(at->position);
    std::ranges::reverse(positions);
    return positions;
}

/// A row and its ancestors, innermost first, each with the position that it had.
using Trail = std::vector<std::pair<QPersistentModelIndex, int>>;

Trail trailOf(const QModelIndex& index) {
    Trail trail;
    for (QModelIndex at = index; at.isValid(); at = at.parent())
        trail.emplace_back(at, at.row());
    return trail;
}

/// The row that has taken the place of the outermost one that is gone. Never a range, since a second Delete
/// would then take a thousand elements.
QModelIndex successorOf(const Trail& trail, const TreeModel& model) {
    QModelIndex parent;
    for (auto step = trail.rbegin(); step != trail.rend(); parent = step++->first) {
        if (step->first.isValid())
            continue;
        const int count = model.rowCount(parent);
        if (count == 0)
            break;
        const bool wasLast = step->second >= count;
        QModelIndex next = model.index(wasLast ? count - 1 : step->second, 0, parent);
        while (model.rowAt(next).isRange())
            next = model.index(wasLast ? model.rowCount(next) - 1 : 0, 0, next);
        return next;
    }
    return parent;
}

} // namespace

void DocumentTree::followRoot() {
    const Node before = m_model.rowAt(currentIndex()).node;
    const Node& root = m_session.root();
    const bool isEdit = std::exchange(m_generation, m_session.generation()) == m_session.generation();
    const bool isRetyped = !isEdit && shareSnapshot(before, root);
    const QPersistentModelIndex current = currentIndex();
    keepingPlace([&] {
        m_model.setRoot(root, isEdit && !shareSnapshot(before, root));
        // Under another type the names differ, but the bytes are where they were.
        if (isRetyped && !current.isValid() && before.parent() && before.isPresent()) {
            const Node same = root.locate(before.range().begin);
            goTo(same ? m_model.indexOf(same) : QModelIndex());
        }
    });
    if (!isEdit && !currentIndex().isValid())
        openFirstRows();
}

void DocumentTree::setShowsUnset(bool shows) {
    if (shows != m_model.showsUnset())
        keepingPlace([&] { m_model.setShowsUnset(shows); });
}

void DocumentTree::keepingPlace(const std::function<void()>& change) {
    const Trail trail = trailOf(currentIndex());
    const QPersistentModelIndex top = isVisible() ? indexAt({0, 0}) : QModelIndex();
    const bool wasAtTop = !indexAbove(top).isValid();
    {
        const QScopedValueRollback updating(m_isUpdating, true);
        change();
        if (top.isValid() && !wasAtTop)
            scrollTo(top, PositionAtTop);
        if (!trail.empty() && !trail.front().first.isValid() && !selectionModel()->hasSelection())
            goTo(successorOf(trail, m_model));
    }
    publishPlace();
}

void DocumentTree::goTo(const QModelIndex& index) {
    {
        const QScopedValueRollback updating(m_isUpdating, true);
        const QScopedValueRollback exactly(m_expandsExactly, true);
        for (QModelIndex above = index.parent(); above.isValid(); above = above.parent())
            expand(above);
        const bool isInSight = viewport()->rect().contains(visualRect(index).center());
        selectionModel()->setCurrentIndex(index,
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        if (!index.isValid())
            clearSelection();
        else
            scrollTo(index, isInSight ? EnsureVisible : PositionAtCenter);
        widenFieldColumn();
    }
    publishPlace();
}

void DocumentTree::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTreeView::currentChanged(current, previous);
    publishPlace();
}

void DocumentTree::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTreeView::selectionChanged(selected, deselected);
    publishPlace();
}

void DocumentTree::publishPlace() {
    if (m_isUpdating)
        return;
    // Qt makes the first row current, unselected, as soon as the tree gets the keyboard.
    const QModelIndex current = selectionModel()->hasSelection() ? currentIndex() : QModelIndex();
    // A frame is needed only where Ctrl and the arrows have left the selection.
    setAllColumnsShowFocus(current.isValid() && !selectionModel()->isSelected(current));
    m_session.setPlace(m_model.rowAt(current).node, selectedNodes());
}

Selection DocumentTree::selectedNodes() const {
    std::map<std::vector<int>, const Row*> selected;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int i = range.top(); range.isValid() && i <= range.bottom(); ++i) {
            const Row& row = m_model.rowAt(m_model.index(i, 0, range.parent()));
            selected.emplace(positionsOf(row), &row);
        }
    }
    Selection selection;
    const std::vector<int>* outer = nullptr;
    for (const auto& [positions, row] : selected) {
        // A row inside a selected one is already part of it.
        if (outer && outer->size() < positions.size() &&
            std::equal(outer->begin(), outer->end(), positions.begin()))
            continue;
        outer = &positions;
        if (row->isRange())
            selection.addElements(row->node, row->from, row->to);
        else
            selection.add(row->node);
    }
    return selection;
}

} // namespace pg
