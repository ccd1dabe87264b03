#include "ui/tree/tree_delegate.h"

#include "ui/session/document_session.h"
#include "ui/tree/tree_model.h"

#include <QApplication>
#include <QPainter>

namespace pg {

TreeDelegate::TreeDelegate(DocumentSession& session, const TreeModel& model, QObject* parent)
    : NodeDelegate(parent), m_session(session), m_model(model) {}

void TreeDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const {
    NodeDelegate::initStyleOption(option, index);
    const RowCells& cells = m_model.cellsAt(index);
    const bool isValue = index.column() == TreeModel::ValueColumn;
    std::optional<Tone> tone = isValue ? cells.valueTone : std::nullopt;
    if (cells.isIgnored || index.column() > TreeModel::ValueColumn)
        tone = Tone::Muted;
    if (tone) {
        option->palette.setColor(QPalette::Text, toneColor(*tone, option->palette));
        if (tone != Tone::Muted) // That would be too faint on the highlight.
            option->palette.setColor(QPalette::HighlightedText, toneColor(*tone, option->palette));
    }
    option->state &= ~QStyle::State_HasFocus; // Whole rows are selected, so a frame on one cell misleads.
}

void TreeDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    const QString text = std::exchange(cell.text, {});
    // So that the text's area does not depend on the text, and the style need not measure it.
    cell.showDecorationSelected = true;
    cell.features &= ~QStyleOptionViewItem::HasDisplay;
    const QStyle* style = QApplication::style();
    style->drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);
    cell.text = text;

    const int margin = style->pixelMetric(QStyle::PM_FocusFrameHMargin, nullptr, cell.widget) + 1;
    painter->save();
    painter->setClipRect(cell.rect, Qt::IntersectClip);
    painter->setFont(cell.font);
    paintText(*painter, cell, index,
              style->subElementRect(QStyle::SE_ItemViewItemText, &cell, cell.widget)
                  .adjusted(margin, 0, -margin, 0));
    painter->restore();
}

void TreeDelegate::paintText(QPainter& painter, const QStyleOptionViewItem& cell, const QModelIndex& index,
                             QRect area) const {
    const RowCells& cells = m_model.cellsAt(index);
    const bool isValue = index.column() == TreeModel::ValueColumn;
    const QString note = isValue                                    ? cells.note
                         : index.column() == TreeModel::FieldColumn ? cells.count
                                                                    : QString();
    const int gap = cell.text.isEmpty() || note.isEmpty() ? 0 : cell.fontMetrics.height() / 2;
    // A long value leaves room for a mark such as "overridden".
    const int kept = isValue ? m_text.widthOf(painter, note, area.width() / 3) + gap : 0;
    const QRect textArea = area.adjusted(0, 0, -kept, 0);
    if (index.column() <= TreeModel::ValueColumn)
        paintHits(painter, cell, textArea);

    const bool isSelected = cell.state.testFlag(QStyle::State_Selected);
    painter.setPen(cell.palette.color(isSelected ? QPalette::HighlightedText : QPalette::Text));
    const QRect taken = m_text.draw(painter, textArea, cell.text, cell.displayAlignment);
    if (isValue && cells.isIgnored && m_model.rowAt(index).node.isPresent())
        painter.fillRect(taken.left(),
                         taken.top() + cell.fontMetrics.ascent() - cell.fontMetrics.strikeOutPos(),
                         taken.width(), 1, painter.pen().color());
    painter.setPen(toneColor(Tone::Muted, cell.palette));
    m_text.draw(painter, area.adjusted(taken.width() + gap, 0, 0, 0), note, cell.displayAlignment);
}

void TreeDelegate::paintHits(QPainter& painter, const QStyleOptionViewItem& option,
                             const QRect& textArea) const {
    const QRegularExpression& pattern = m_session.highlight();
    if (pattern.pattern().isEmpty() || !pattern.isValid())
        return;
    const auto xOf = [&](qsizetype at) {
        return textArea.left() + option.fontMetrics.horizontalAdvance(option.text.left(at));
    };
    // A hit that does not fit marks the ellipsis.
    const int lastStart = textArea.right() - option.fontMetrics.height();
    for (auto hits = pattern.globalMatch(option.text); hits.hasNext();) {
        const QRegularExpressionMatch hit = hits.next();
        const int left = std::min(xOf(hit.capturedStart()), lastStart);
        const QRect box(left, textArea.top() + 2, xOf(hit.capturedEnd()) - left, textArea.height() - 4);
        painter.fillRect(box & textArea, hitBackground(option.palette));
    }
}

QSize TreeDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    return {NodeDelegate::sizeHint(option, index).width(), (option.fontMetrics.height() * 3 / 2) + 1};
}

Node TreeDelegate::nodeAt(const QModelIndex& index) const {
    const Row& row = m_model.rowAt(index);
    return editsKey(index) ? row.node : row.shown;
}

bool TreeDelegate::editsKey(const QModelIndex& index) const {
    return index.column() == TreeModel::FieldColumn;
}

Status TreeDelegate::commit(const QModelIndex& index, const Value& value) const {
    if (!editsKey(index))
        return m_session.setValue(nodeAt(index), value);
    return m_session.tryEdit(tr("Rename Key"), nodeAt(index),
                             [value](Edit& edit, const Node& entry) { return edit.rename(entry, value); });
}

} // namespace pg
