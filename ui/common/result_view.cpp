#include "ui/common/result_view.h"

#include <QEvent>
#include <QHeaderView>
#include <QStyledItemDelegate>

#include <numeric>

namespace pg {
namespace {

/// Paths share their beginnings, so it is the end that tells them apart.
class PathDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

private:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->textElideMode = Qt::ElideLeft;
    }
};

} // namespace

ResultView::ResultView(const QString& accessibleName, QAbstractItemModel* model, std::vector<int> shares,
                       QWidget* parent)
    : QTableView(parent), m_shares(std::move(shares)) {
    setAccessibleName(accessibleName);
    setModel(model);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setItemDelegateForColumn(0, new PathDelegate(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
}

void ResultView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    shareWidth();
}

void ResultView::setShare(int column, int share) {
    if (std::exchange(m_shares.at(column), share) == share)
        return;
    setColumnHidden(column, share == 0);
    shareWidth();
}

void ResultView::shareWidth() {
    const int whole = std::accumulate(m_shares.begin(), m_shares.end(), 0);
    for (int column = 0; column + 1 < std::ssize(m_shares); ++column)
        setColumnWidth(column, viewport()->width() * m_shares[column] / whole);
}

void ResultView::changeEvent(QEvent* event) {
    QTableView::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
}

} // namespace pg
