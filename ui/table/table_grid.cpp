#include "ui/table/table_grid.h"

#include "ui/common/look.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <set>

namespace pg {

TableGrid::TableGrid(QWidget* parent) : QTableView(parent), m_model(new TableModel(this)) {
    setObjectName(QStringLiteral("tableGrid"));
    setAccessibleName(tr("Table"));
    setModel(m_model);
    setWordWrap(false);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setContextMenuPolicy(Qt::CustomContextMenu);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        // To paint itself, a header asks of every row whether its column is selected.
        header->setSelectionModel(new QItemSelectionModel(m_model, header));
        header->setResizeContentsPrecision(0);
        header->setContextMenuPolicy(Qt::CustomContextMenu);
    }
    // A click on a title sorts. If it selected the column too, Delete would then empty that.
    disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr);
    disconnect(horizontalHeader(), &QHeaderView::sectionEntered, this, nullptr);
    // The header would visit every row that is said to have changed, and there may be millions.
    disconnect(m_model, &TableModel::headerDataChanged, verticalHeader(), nullptr);
    connect(m_model, &TableModel::headerDataChanged, this, [this] {
        verticalHeader()->headerDataChanged(Qt::Vertical, 0, 0);
        verticalHeader()->viewport()->update();
    });
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setTextElideMode(Qt::ElideLeft);
    horizontalHeader()->setSortIndicatorShown(true);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this,
            [this](int column, int, int width) { m_widths[m_model->columns()[column].path] = width; });
}

void TableGrid::setContent(Rows rows, std::vector<Column> columns, bool isSameSource) {
    const QScopedValueRollback moving(m_isMovingItself, true);
    const QPoint current(currentIndex().column(), currentIndex().row());
    const QPoint scrolled(horizontalScrollBar()->value(), verticalScrollBar()->value());
    if (!isSameSource) {
        m_model->setContent({}, {});
        m_widths.clear();
    }
    if (!m_model->setContent(std::move(rows), std::move(columns)))
        return;
    const bool hasPictures = m_model->rowCount() > 0 && m_model->showsPictures(0);
    verticalHeader()->setDefaultSectionSize(hasPictures ? Thumbnails::side + 4 : fontMetrics().height() + 8);
    fitColumns();
    if (!isSameSource)
        return;
    setCurrentIndex(m_model->index(std::min(current.y(), m_model->rowCount() - 1),
                                   std::min(current.x(), m_model->columnCount() - 1)));
    updateGeometries();
    horizontalScrollBar()->setValue(scrolled.x());
    verticalScrollBar()->setValue(scrolled.y());
}

void TableGrid::fitColumns() {
    constexpr int mostMeasuredCells = 600;
    const int em = fontMetrics().averageCharWidth();
    const int measuredRows =
        std::min({m_model->rowCount(), 30, mostMeasuredCells / std::max(1, m_model->columnCount())});
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const Column& spec = m_model->columns()[column];
        const auto known = m_widths.find(spec.path);
        int width = fontMetrics().horizontalAdvance(QString::fromStdString(spec.title)) + 2 * em;
        for (int row = 0; row < measuredRows && known == m_widths.end(); ++row)
            width = std::max(width,
                             fontMetrics().horizontalAdvance(m_model->index(row, column).data().toString()));
        if (measuredRows > 0 && m_model->hasPicture(m_model->index(0, column)))
            width += Thumbnails::side;
        setColumnWidth(column,
                       known == m_widths.end() ? std::clamp(width + 3 * em, 8 * em, 36 * em) : known->second);
    }
}

void TableGrid::moveTo(int row) {
    const QScopedValueRollback moving(m_isMovingItself, true);
    if (row != currentIndex().row())
        setCurrentIndex(m_model->index(row, std::max(0, currentIndex().column())));
}

void TableGrid::showFromTop(int currentRow) {
    const QScopedValueRollback moving(m_isMovingItself, true);
    const int scrolled = horizontalScrollBar()->value();
    clearSelection();
    selectionModel()->setCurrentIndex(m_model->index(currentRow, std::max(0, currentIndex().column())),
                                      QItemSelectionModel::NoUpdate);
    horizontalScrollBar()->setValue(scrolled);
    scrollToTop();
}

std::vector<TableGrid::Block> TableGrid::selectedBlocks() const {
    std::vector<Block> blocks;
    const auto first = m_model->columns().begin();
    for (const QItemSelectionRange& range : selectionModel()->selection())
        blocks.push_back(
            {{range.top(), range.bottom() + 1}, {first + range.left(), first + range.right() + 1}});
    return blocks;
}

std::vector<Range> TableGrid::selectedRowRanges() const {
    std::vector<Range> ranges;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        ranges.push_back({range.top(), range.bottom() + 1});
    return ranges;
}

std::vector<Column> TableGrid::selectedColumns() const {
    std::set<int> indexes;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int column = range.left(); column <= range.right(); ++column)
            indexes.insert(column);
    }
    std::vector<Column> columns;
    std::ranges::transform(indexes, std::back_inserter(columns),
                           [this](int column) { return m_model->columns()[column]; });
    return columns;
}

bool TableGrid::hasWholeRowsSelected() const {
    const QItemSelection selection = selectionModel()->selection();
    return std::ranges::all_of(selection, [this](const QItemSelectionRange& range) {
        return range.width() == m_model->columnCount();
    });
}

void TableGrid::setHint(const QString& hint) {
    setAccessibleDescription(m_model->rowCount() == 0 ? hint : QString());
    viewport()->update();
}

void TableGrid::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    paintHintIfEmpty(*this, accessibleDescription());
}

void TableGrid::keyPressEvent(QKeyEvent* event) {
    const QModelIndex current = currentIndex();
    const bool isSpace = event->key() == Qt::Key_Space && current.isValid();
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isSpace && event->modifiers() == Qt::ControlModifier)
        selectionModel()->select(current, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Columns);
    else if (isSpace && event->modifiers() == Qt::ShiftModifier)
        selectionModel()->select(current, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    else if (isEnter && current.isValid() && state() != EditingState)
        edit(current, EditKeyPressed, event);
    else
        QTableView::keyPressEvent(event);
}

} // namespace pg
