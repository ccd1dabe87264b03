#include "ui/tree/tree_delegate.h"

#include "ui/session/document_session.h"
#include "ui/tree/tree_model.h"

#include <QApplication>
#include <QPainter>

namespace pg {
namespace {

void paintAfterText(QPainter& painter, const QStyleOptionViewItem& option, QRect area, const QString& note) {
    const QFontMetrics& metrics = option.fontMetrics;
    if (!option.text.isEmpty())
        area.setLeft(area.left() + metrics.horizontalAdvance(option.text) + (metrics.height() / 2));
    if (note.isEmpty() || area.width() <= 0)
        return;
    painter.save();
    painter.setPen(toneColor(Tone::Muted, option.palette));
    painter.drawText(area, Qt::AlignVCenter, metrics.elidedText(note, Qt::ElideRight, area.width()));
    painter.restore();
}

} // namespace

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
    const QStyle* style = QApplication::style();
    style->drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);
    if (index.column() > TreeModel::ValueColumn)
        return;

    const int margin = style->pixelMetric(QStyle::PM_FocusFrameHMargin, nullptr, cell.widget) + 1;
    const QRect textArea = style->subElementRect(QStyle::SE_ItemViewItemText, &cell, cell.widget)
                               .adjusted(margin, 0, -margin, 0);
    const RowCells& cells = m_model.cellsAt(index);
    paintAfterText(*painter, cell, textArea,
                   index.column() == TreeModel::FieldColumn ? cells.count : cells.note);
    paintHits(*painter, cell, textArea);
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
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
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
