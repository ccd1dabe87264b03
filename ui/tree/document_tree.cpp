#include "ui/tree/document_tree.h"

#include "ui/tree/tree_delegate.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QTimer>

namespace pg {

DocumentTree::DocumentTree(DocumentSession& session, QWidget* parent)
    : QTreeView(parent), m_session(session), m_model(session.root()), m_scanner(session),
      m_generation(session.generation()) {
    setObjectName("tree");
    setAccessibleName(tr("Fields"));
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(NoEditTriggers);
    setExpandsOnDoubleClick(false);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setIndentation(fontMetrics().height() + 2);

    auto* delegate = new TreeDelegate(session, m_model, this);
    setItemDelegate(delegate);
    setModel(&m_model);
    setUpColumns();

    connect(delegate, &NodeDelegate::valuePaneWanted, this, &DocumentTree::valuePaneWanted);
    connect(delegate, &NodeDelegate::abandoned, this, [this](const QString& reason) {
        m_session.notices().postError(Error::invalid(tr("The value was not changed. %1").arg(reason)));
    });
    connect(&m_model, &TreeModel::scanWanted, &m_scanner, &LevelScanner::request);
    connect(&m_model, &TreeModel::folded, this, &QTreeView::expand);
    connect(this, &QTreeView::expanded, this, &DocumentTree::onExpanded);
    connect(this, &QTreeView::collapsed, this, &DocumentTree::onCollapsed);
    connect(this, &QTreeView::doubleClicked, this, &DocumentTree::activate);
    connect(&session, &DocumentSession::rootChanged, this, &DocumentTree::followRoot);
    connect(&session, &DocumentSession::highlightChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&session, &DocumentSession::revealRequested, this,
            [this](const Node& node) { goTo(m_model.indexOf(node)); });
    openFirstRows();
}

void DocumentTree::setUpColumns() {
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setSectionResizeMode(TreeModel::ValueColumn, QHeaderView::Stretch);
    header()->setResizeContentsPrecision(0);
    connect(header(), &QHeaderView::sectionResized, this, [this] {
        m_hasUserWidths = m_hasUserWidths || (header()->underMouse() && QApplication::mouseButtons());
    });
}

void DocumentTree::resizeEvent(QResizeEvent* event) {
    // A panel that opens must not cover the row that the user is on.
    const QRect current = selectionModel()->hasSelection() ? visualRect(currentIndex()) : QRect();
    const bool wasInSight =
        current.isValid() && current.top() >= 0 && current.top() < event->oldSize().height();
    if (event->size().width() != event->oldSize().width())
        fitColumns();
    QTreeView::resizeEvent(event);
    if (wasInSight && current.bottom() >= event->size().height())
        scrollTo(currentIndex());
}

/// A narrow tree gives all its room to names and values.
void DocumentTree::fitColumns() {
    if (m_hasUserWidths)
        return;
    const bool isNarrow = width() < fontMetrics().height() * 38;
    setColumnHidden(TreeModel::TypeColumn, isNarrow);
    setColumnHidden(TreeModel::SizeColumn, isNarrow);
    setColumnWidth(TreeModel::FieldColumn, width() * (isNarrow ? 40 : 31) / 100);
    setColumnWidth(TreeModel::TypeColumn, width() * 17 / 100);
    setColumnWidth(TreeModel::SizeColumn, fontMetrics().horizontalAdvance(QStringLiteral("0,000 MB+")));
    widenFieldColumn();
}

/// Deep rows would be indented out of their column. It never narrows by itself, which would be restless.
void DocumentTree::widenFieldColumn() {
    if (m_hasUserWidths || !m_hasPainted)
        return;
    const int wanted = sizeHintForColumn(TreeModel::FieldColumn) + (fontMetrics().height() / 2);
    setColumnWidth(TreeModel::FieldColumn,
                   std::max(columnWidth(TreeModel::FieldColumn), std::min(wanted, width() / 2)));
}

void DocumentTree::changeEvent(QEvent* event) {
    QTreeView::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        setIndentation(fontMetrics().height() + 2);
        fitColumns();
        if (selectionModel()->hasSelection())
            QTimer::singleShot(0, this, [this] { scrollTo(currentIndex()); });
    }
}

void DocumentTree::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    paintHintIfEmpty(*this, m_session.root().hasElements()
                                ? tr("This stream has no records.\nEdit > Add Record adds one.")
                                : tr("This message is empty.\nEdit > Add Field adds to it."));
    if (!std::exchange(m_hasPainted, true))
        Q_EMIT firstPainted();
}

void DocumentTree::keyPressEvent(QKeyEvent* event) {
    const bool isPlain = state() != EditingState && !(event->modifiers() & ~Qt::KeypadModifier);
    const bool isArrow = event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down;
    const QPersistentModelIndex row = currentIndex().siblingAtColumn(0);
    const bool wasExpanded = isExpanded(row);
    if (isPlain && isArrow && !selectionModel()->hasSelection())
        goTo(row.isValid() ? QModelIndex(row) : m_model.index(0, 0));
    else if (isPlain && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        activate(currentIndex().siblingAtColumn(TreeModel::ValueColumn));
    else if (isPlain && event->key() == Qt::Key_Escape)
        goTo({});
    else if (isPlain && event->key() == Qt::Key_Asterisk)
        expandBelowCurrent(); // Qt's own has no budget.
    else
        QTreeView::keyPressEvent(event);
    if (!wasExpanded)
        showChildren(row);
}

void DocumentTree::mousePressEvent(QMouseEvent* event) {
    const QPersistentModelIndex row = indexAt(event->position().toPoint()).siblingAtColumn(0);
    const bool wasExpanded = isExpanded(row);
    if (event->button() == Qt::BackButton)
        m_session.goBack();
    else if (event->button() == Qt::ForwardButton)
        m_session.goForward();
    else if (row.isValid())
        QTreeView::mousePressEvent(event);
    else
        goTo({});
    if (!wasExpanded)
        showChildren(row);
}

/// Scrolls to what the user has just opened, as far as the row itself stays in sight.
void DocumentTree::showChildren(const QModelIndex& index) {
    if (!index.isValid() || !isExpanded(index))
        return;
    QModelIndex last = index;
    while (isExpanded(last) && m_model.rowCount(last) > 0)
        last = m_model.index(m_model.rowCount(last) - 1, 0, last);
    scrollTo(last);
    scrollTo(index);
    widenFieldColumn();
}

void DocumentTree::keyboardSearch(const QString& search) {
    selectionModel()->setCurrentIndex(currentIndex().siblingAtColumn(TreeModel::FieldColumn),
                                      QItemSelectionModel::NoUpdate);
    QTreeView::keyboardSearch(search);
}

void DocumentTree::activate(const QModelIndex& index) {
    const QModelIndex first = index.siblingAtColumn(TreeModel::FieldColumn);
    if (!index.isValid())
        return;
    if (m_model.hasChildren(first)) {
        setExpanded(first, !isExpanded(first));
        showChildren(first);
    } else if (index != first || !editCurrent(TreeModel::FieldColumn)) {
        editCurrent(TreeModel::ValueColumn);
    }
}

bool DocumentTree::editCurrent(TreeModel::Column column) {
    const QModelIndex cell = currentIndex().siblingAtColumn(column);
    if (!m_model.flags(cell).testFlag(Qt::ItemIsEditable))
        return false;
    if (state() != EditingState) {
        setFocus();
        selectionModel()->setCurrentIndex(cell, QItemSelectionModel::NoUpdate);
        edit(cell, AllEditTriggers, nullptr);
    }
    return true;
}

bool DocumentTree::finishEditing() {
    auto* editor = qobject_cast<ValueEditor*>(indexWidget(currentIndex()));
    if (!editor)
        return true;
    commitData(editor);
    if (!editor->refusal().isEmpty())
        return false;
    if (state() == EditingState)
        closeEditor(editor, QAbstractItemDelegate::NoHint);
    return true;
}

void DocumentTree::onExpanded(const QModelIndex& index) {
    m_model.setExpanded(index, true);
    const QModelIndex child = m_model.index(0, 0, index);
    if (m_expandsExactly || !child.isValid())
        return;
    const Row& row = m_model.rowAt(child);
    if ((m_model.rowCount(index) == 1 && row.node.isPresent()) || (row.isRange() && row.node.isProvisional()))
        setExpanded(child, m_model.hasChildren(child));
}

void DocumentTree::onCollapsed(const QModelIndex& index) {
    m_model.setExpanded(index, false);
    for (QModelIndex above = currentIndex().parent(); above.isValid(); above = above.parent()) {
        if (above == index)
            setCurrentIndex(index);
    }
}

/// A file opens on values rather than on one closed row.
void DocumentTree::openFirstRows() {
    constexpr int fewRows = 3;
    QModelIndex parent;
    for (int shown = m_model.rowCount(); shown > 0; shown += m_model.rowCount(parent)) {
        QModelIndex next = m_model.index(0, 0, parent);
        if (!next.isValid() || (shown > fewRows && !m_model.rowAt(next).isRange()))
            break;
        while (next.isValid() && !m_model.hasChildren(next))
            next = next.siblingAtRow(next.row() + 1);
        if (!next.isValid())
            break;
        expand(next);
        parent = next;
    }
}

bool DocumentTree::expandBelowCurrent() {
    int budget = 5000;
    const QScopedValueRollback exactly(m_expandsExactly, true);
    scheduleDelayedItemsLayout(); // With a layout pending, expanding a row only notes it.
    std::deque<QModelIndex> waiting{selectionModel()->hasSelection() ? currentIndex().siblingAtColumn(0)
                                                                     : QModelIndex()};
    for (; !waiting.empty() && budget > 0; waiting.pop_front()) {
        const QModelIndex parent = waiting.front();
        expand(parent);
        const int count = m_model.rowCount(parent);
        budget -= count;
        for (int i = 0; i < count; ++i) {
            const QModelIndex child = m_model.index(i, 0, parent);
            if (m_model.rowAt(child).node.isPresent() && m_model.hasChildren(child))
                waiting.push_back(child);
        }
    }
    return waiting.empty();
}

void DocumentTree::collapseEverything() {
    QModelIndex top = currentIndex();
    while (top.parent().isValid())
        top = top.parent();
    goTo(top);
    collapseAll();
}

} // namespace pg
