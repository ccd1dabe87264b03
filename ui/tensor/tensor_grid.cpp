#include "ui/tensor/tensor_grid.h"

#include "proto/query/tensor_csv.h"
#include "ui/editors/editor_events.h"
#include "ui/tensor/tensor_model.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QStyledItemDelegate>

namespace pg {
namespace {

/// Commits what is being typed ahead of a save.
class TensorCellDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

private:
    bool eventFilter(QObject* object, QEvent* event) override {
        if (auto* editor = qobject_cast<QWidget*>(object); editor && isAboutToSaveOrClose(*event)) {
            Q_EMIT commitData(editor);
            Q_EMIT closeEditor(editor);
        }
        return QStyledItemDelegate::eventFilter(object, event);
    }
};

} // namespace

TensorGrid::TensorGrid(TensorModel& model) : m_model(model) {
    setObjectName("tensorGrid");
    setAccessibleName(tr("Tensor values"));
    setModel(&model);
    setItemDelegate(new TensorCellDelegate(this));
    setSelectionMode(ContiguousSelection);
    setTabKeyNavigation(false);
    setWordWrap(false);
    // Highlighting a header asks whether its whole row or column is selected, cell by cell.
    horizontalHeader()->setHighlightSections(false);
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    connect(&model, &TensorModel::modelReset, this, &TensorGrid::fitColumns);
}

void TensorGrid::fitColumns() {
    if (!m_model.tensor())
        return;
    const ElementType& type = m_model.tensor()->type();
    const int digits = type.isString() || type.kind == ElementType::Kind::Complex ? 24
                       : type.isInteger() && type.bits <= 16                      ? 6
                                                                                  : 11;
    horizontalHeader()->setDefaultSectionSize(digits * fontMetrics().horizontalAdvance('0') + 12);
    horizontalHeader()->setVisible(m_model.slice().columnAxis >= 0);
    horizontalHeader()->setStretchLastSection(m_model.columnCount() == 1 && digits > 11);
    verticalHeader()->setVisible(m_model.slice().rowAxis >= 0);
}

bool TensorGrid::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy)) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

void TensorGrid::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->matches(QKeySequence::Copy))
        copySelection();
    else if (!isEnter || state() == EditingState || !edit(currentIndex(), AllEditTriggers, nullptr))
        QTableView::keyPressEvent(event);
}

void TensorGrid::copySelection() const {
    constexpr Count mostCells = 250000;
    const QItemSelectionRange range = selectionModel()->selection().value(0);
    if (!range.isValid())
        return;
    if (Count{range.width()} * range.height() > mostCells) {
        Q_EMIT m_model.refusalChanged(
            tr("Up to %L1 values can be copied. Export the tensor instead.").arg(mostCells));
        return;
    }
    const Tensor& tensor = *m_model.tensor();
    std::string text;
    for (int row = range.top(); row <= range.bottom(); ++row) {
        for (int column = range.left(); column <= range.right(); ++column) {
            appendTensorCell(text, tensor.type(),
                             tensor.element(m_model.elementIndex(m_model.index(row, column))), '\t');
            text += column < range.right() ? "\t" : row < range.bottom() ? "\n" : "";
        }
    }
    QApplication::clipboard()->setText(QString::fromStdString(text));
}

} // namespace pg
