#include "ui/tree/document_tree.h"

#include "ui/tree/tree_delegate.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>

namespace pg {

DocumentTree::DocumentTree(DocumentSession& session, QWidget* parent)
    : QTreeView(parent), m_session(session), m_model(session.root()), m_scanner(session),
      m_generation(session.generation()) {
    setObjectName("tree");
    setAccessibleName(tr("Fields"));
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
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
    if (!m_hasUserWidths) {
        setColumnWidth(TreeModel::FieldColumn, width() * 31 / 100);
        setColumnWidth(TreeModel::TypeColumn, width() * 17 / 100);
        setColumnWidth(TreeModel::SizeColumn, fontMetrics().horizontalAdvance(QStringLiteral("0,000 MB+")));
    }
    QTreeView::resizeEvent(event);
}

void DocumentTree::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    if (m_model.rowCount() == 0) {
        const QString hint = m_session.root().hasElements()
                                 ? tr("This stream has no records.\nEdit > Add Element adds one.")
                                 : tr("This message is empty.\nEdit > Add Field adds to it.");
        QPainter painter(viewport());
        painter.setPen(toneColor(Tone::Muted, palette()));
        painter.drawText(viewport()->rect(), Qt::AlignCenter, hint);
    }
    if (!std::exchange(m_hasPainted, true))
        Q_EMIT firstPainted();
}

void DocumentTree::keyPressEvent(QKeyEvent* event) {
    const bool isPlain = state() != EditingState && !(event->modifiers() & ~Qt::KeypadModifier);
    if (isPlain && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        activate(currentIndex().siblingAtColumn(TreeModel::ValueColumn));
    else if (isPlain && event->key() == Qt::Key_Escape)
        goTo({});
    else if (isPlain && event->key() == Qt::Key_Asterisk)
        expandBelowCurrent(); // Qt's own has no budget.
    else
        QTreeView::keyPressEvent(event);
}

void DocumentTree::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::BackButton)
        m_session.goBack();
    else if (event->button() == Qt::ForwardButton)
        m_session.goForward();
    else if (indexAt(event->position().toPoint()).isValid())
        QTreeView::mousePressEvent(event);
    else
        goTo({});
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
    if (m_model.hasChildren(first))
        setExpanded(first, !isExpanded(first));
    else if (index != first || !editCurrent(TreeModel::FieldColumn))
        editCurrent(TreeModel::ValueColumn);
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
    std::deque<QModelIndex> waiting{currentIndex().siblingAtColumn(0)};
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
