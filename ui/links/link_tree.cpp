#include "ui/links/link_tree.h"

#include "ui/common/look.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

#include <unordered_map>

namespace pg {

/// An index points to the item that holds its row.
class LinkTree::Model final : public QAbstractItemModel {
public:
    using QAbstractItemModel::QAbstractItemModel;

    void setItems(std::vector<OverviewItem> items) {
        beginResetModel();
        m_root.children = std::move(items);
        m_branches.clear();
        noteBranches(m_root);
        endResetModel();
    }

    const OverviewItem& itemAt(const QModelIndex& index) const {
        return index.isValid()
                   ? static_cast<const OverviewItem*>(index.internalPointer())->children[index.row()]
                   : m_root;
    }

    QModelIndex index(int row, int column, const QModelIndex& parent) const override {
        return hasIndex(row, column, parent) ? createIndex(row, column, &itemAt(parent)) : QModelIndex();
    }

    QModelIndex parent(const QModelIndex& child) const override {
        const auto found = m_branches.find(child.internalPointer());
        return found == m_branches.end() ? QModelIndex() : found->second;
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.column() > 0 ? 0 : static_cast<int>(itemAt(parent).children.size());
    }

    int columnCount(const QModelIndex& /*parent*/) const override { return 2; }

    QVariant data(const QModelIndex& index, int role) const override {
        const OverviewItem& item = itemAt(index);
        const QString& text = index.column() == 0 ? item.link.label : item.link.detail;
        if (index.isValid() && (role == Qt::DisplayRole || role == Qt::ToolTipRole))
            return role == Qt::DisplayRole ? text : plainToolTip(text);
        if (role == Qt::SizeHintRole && index.isValid())
            return QSize(0, QFontMetrics(QApplication::font()).height() + 7);
        const bool leadsSomewhere = !item.link.path.empty() || item.openTensor;
        if (role == Qt::ForegroundRole && index.column() == 0 && leadsSomewhere)
            return toneColor(Tone::Accent, QApplication::palette());
        return {};
    }

private:
    void noteBranches(const OverviewItem& item) {
        for (int row = 0; row < std::ssize(item.children); ++row) {
            if (!item.children[row].children.empty()) {
                m_branches[&item.children[row]] = createIndex(row, 0, &item);
                noteBranches(item.children[row]);
            }
        }
    }

    OverviewItem m_root;
    std::unordered_map<const void*, QModelIndex> m_branches;
};

LinkTree::LinkTree() : m_model(new Model(this)) {
    setModel(m_model);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setFrameShape(QFrame::NoFrame);
    setTextElideMode(Qt::ElideMiddle);
    connect(this, &QTreeView::clicked, this, &LinkTree::choose);
}

void LinkTree::setItems(std::vector<OverviewItem> items) {
    std::map<QString, bool> wasExpanded;
    for (int row = 0; row < m_model->rowCount({}) && rootIsDecorated(); ++row)
        wasExpanded[m_model->index(row, 0, {}).data().toString()] = isExpanded(m_model->index(row, 0, {}));
    const int scrolled = verticalScrollBar()->value();
    m_model->setItems(std::move(items));
    expandAtStart({}, wasExpanded);
    if (!wasExpanded.empty()) {
        executeDelayedItemsLayout();
        verticalScrollBar()->setValue(scrolled);
    }
}

void LinkTree::expandAtStart(const QModelIndex& parent, const std::map<QString, bool>& wasExpanded) {
    const std::vector<OverviewItem>& items = m_model->itemAt(parent).children;
    for (int row = 0; row < std::ssize(items); ++row) {
        if (items[row].children.empty())
            continue;
        const auto before = wasExpanded.find(items[row].link.label);
        setExpanded(m_model->index(row, 0, parent),
                    before == wasExpanded.end() ? items[row].startsExpanded : before->second);
        expandAtStart(m_model->index(row, 0, parent), {});
    }
}

void LinkTree::choose(const QModelIndex& index) {
    const OverviewItem& item = m_model->itemAt(index);
    if (index.isValid())
        Q_EMIT chosen(
            {.link = item.link, .openTensor = item.openTensor, .operationsTest = item.operationsTest});
}

Link LinkTree::currentLink() const {
    return m_model->itemAt(currentIndex()).link;
}

void LinkTree::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        return choose(currentIndex());
    const QModelIndex before = currentIndex();
    QTreeView::keyPressEvent(event);
    if (currentIndex() != before)
        Q_EMIT steppedOn(currentLink());
}

void LinkTree::resizeEvent(QResizeEvent* event) {
    header()->resizeSection(0, std::min(viewport()->width() * 9 / 20, 24 * fontMetrics().height()));
    QTreeView::resizeEvent(event);
}

} // namespace pg
