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
        option->palette.setColor(QPalette::HighlightedText, toneColor(*tone, option->palette));
    }
    option->font.setStrikeOut(isValue && cells.isIgnored && m_model.rowAt(index).node.isPresent());
    option->state &= ~QStyle::State_HasFocus; // Whole rows are selected, so a frame on one cell misleads.
}

void TreeDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    const QString text = std::exchange(cell.text, {});
    cell.showDecorationSelected = true; // So that the text's area does not depend on the text.
    const QStyle* style = QApplication::style();
    style->drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);

    const int margin = style->pixelMetric(QStyle::PM_FocusFrameHMargin, nullptr, cell.widget) + 1;
    const QRect textArea = style->subElementRect(QStyle::SE_ItemViewItemText, &cell, cell.widget)
                               .adjusted(margin, 0, -margin, 0);
    cell.text = text;
    painter->save();
    painter->setClipRect(cell.rect, Qt::IntersectClip);
    painter->setFont(cell.font);
    painter->setPen(
        cell.palette.color(cell.state & QStyle::State_Selected ? QPalette::HighlightedText : QPalette::Text));
    const int taken = m_text.draw(*painter, textArea, text, cell.displayAlignment);
    if (index.column() <= TreeModel::ValueColumn) {
        const RowCells& cells = m_model.cellsAt(index);
        const int gap = taken > 0 ? cell.fontMetrics.height() / 2 : 0;
        painter->setFont(option.font);
        painter->setPen(toneColor(Tone::Muted, cell.palette));
        m_text.draw(*painter, textArea.adjusted(taken + gap, 0, 0, 0),
                    index.column() == TreeModel::FieldColumn ? cells.count : cells.note,
                    cell.displayAlignment);
        paintHits(*painter, cell, textArea);
    }
    painter->restore();
}

void TreeDelegate::paintHits(QPainter& painter, const QStyleOptionViewItem& option,
                             const QRect& textArea) const {
    const QRegularExpression& pattern = m_session.highlight();
    if (pattern.pattern().isEmpty() || !pattern.isValid())
        return;
    // On a light background, darkening tints it and leaves the text its colour.
    const bool isDark = option.palette.color(QPalette::Base).lightness() < 128;
    const QColor marker = isDark ? QColor(255, 196, 0, 80) : QColor(255, 228, 130);
    painter.setCompositionMode(isDark ? QPainter::CompositionMode_SourceOver
                                      : QPainter::CompositionMode_Darken);
    const auto xOf = [&](qsizetype at) {
        return textArea.left() + option.fontMetrics.horizontalAdvance(option.text.left(at));
    };
    for (auto hits = pattern.globalMatch(option.text); hits.hasNext();) {
        const QRegularExpressionMatch hit = hits.next();
        const int left = xOf(hit.capturedStart());
        const QRect box(left, textArea.top() + 2, xOf(hit.capturedEnd()) - left, textArea.height() - 4);
        painter.fillRect(box & textArea, marker);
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
