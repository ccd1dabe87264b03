#include "ui/hex/hex_view.h"

#include "ui/common/look.h"
#include "ui/editors/notation.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>

namespace pg {

HexView::HexView(QWidget* parent) : QAbstractScrollArea(parent) {
    setAccessibleName(tr("Bytes in hexadecimal"));
    setFocusPolicy(Qt::StrongFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
}

void HexView::setBytes(Rope bytes) {
    m_bytes = std::move(bytes);
    m_anchor = m_cursor = std::clamp<Offset>(m_cursor, 0, std::max<Offset>(0, m_bytes.size() - 1));
    m_selection = {};
    m_hasOwnSelection = false;
    m_parts.clear();
    arrange();
}

void HexView::setParts(std::vector<BytePart> parts) {
    m_parts = std::move(parts);
    viewport()->update();
}

int HexView::rowsInView() const {
    return std::max(1, viewport()->height() / m_layout.rowHeight);
}

Count HexView::lastTopRow() const {
    return std::max<Count>(0,
                           (m_bytes.size() + m_layout.bytesPerRow - 1) / m_layout.bytesPerRow - rowsInView());
}

Count HexView::rowsPerScrollStep() const {
    return lastTopRow() / (1 << 30) + 1;
}

Range HexView::visibleRange() const {
    const Offset begin = m_topRow * m_layout.bytesPerRow;
    return {begin, std::min(m_bytes.size(), begin + Offset{rowsInView() + 1} * m_layout.bytesPerRow)};
}

QPoint HexView::centerOf(Offset at) const {
    const int cell = static_cast<int>(at - visibleRange().begin);
    return m_layout.digitCell(cell / m_layout.bytesPerRow, cell % m_layout.bytesPerRow).center().toPoint();
}

Offset HexView::offsetAt(QPointF position) const {
    const Count row = m_topRow + qFloor(position.y() / m_layout.rowHeight);
    return row * m_layout.bytesPerRow + m_layout.columnAt(position.x());
}

void HexView::arrange() {
    const Offset first = visibleRange().begin;
    m_layout = HexLayout::fitting(codeFont(), viewport()->width(), m_bytes.size());
    const QSignalBlocker quiet(verticalScrollBar());
    verticalScrollBar()->setRange(
        0, static_cast<int>((lastTopRow() + rowsPerScrollStep() - 1) / rowsPerScrollStep()));
    verticalScrollBar()->setPageStep(rowsInView());
    scrollToRow(first / m_layout.bytesPerRow);
}

void HexView::scrollToRow(Count row) {
    m_topRow = std::clamp<Count>(row, 0, lastTopRow());
    verticalScrollBar()->setValue(static_cast<int>(m_topRow / rowsPerScrollStep()));
    viewport()->update();
    Q_EMIT visibleRangeChanged();
}

void HexView::scrollContentsBy(int, int) {
    if (const int step = verticalScrollBar()->value(); step != m_topRow / rowsPerScrollStep())
        scrollToRow(step * rowsPerScrollStep());
}

void HexView::scrollIntoView(Offset at, int margin) {
    const Count row = at / m_layout.bytesPerRow;
    if (row < m_topRow)
        scrollToRow(row - margin);
    else if (row >= m_topRow + rowsInView())
        scrollToRow(margin > 0 ? row - margin : row - rowsInView() + 1);
}

void HexView::select(Range range, bool keepCursor) {
    m_selection = range;
    m_hasOwnSelection = false;
    if (!keepCursor) {
        m_anchor = m_cursor = std::clamp<Offset>(range.begin, 0, std::max<Offset>(0, m_bytes.size() - 1));
        scrollIntoView(m_cursor, rowsInView() / 4);
    }
    viewport()->update();
    Q_EMIT selectionChanged();
}

void HexView::moveCursor(Offset to, bool extend) {
    if (m_bytes.empty())
        return;
    m_cursor = std::clamp<Offset>(to, 0, m_bytes.size() - 1);
    m_anchor = extend ? m_anchor : m_cursor;
    if (extend || m_hasOwnSelection || !m_selection.contains(m_cursor))
        m_selection = {std::min(m_anchor, m_cursor), std::max(m_anchor, m_cursor) + 1};
    m_hasOwnSelection = extend;
    scrollIntoView(m_cursor, 0);
    viewport()->update();
    Q_EMIT selectionChanged();
    if (!extend)
        Q_EMIT cursorMoved(m_cursor);
}

void HexView::selectEverything() {
    select({0, m_bytes.size()}, true);
    m_hasOwnSelection = true;
}

void HexView::copy(CopyFormat format) {
    if (const Status fits = checkFitsClipboard(m_selection.size()); !fits) {
        Q_EMIT copyRefused(fits.error().message);
        return;
    }
    const std::string bytes = m_bytes.slice(m_selection).toString();
    QApplication::clipboard()->setText(format == CopyFormat::Hex      ? hexText(bytes)
                                       : format == CopyFormat::Base64 ? base64Text(bytes)
                                                                      : escapedText(bytes));
}

std::optional<Offset> HexView::targetOfKey(const QKeyEvent& event) const {
    const Offset row = m_layout.bytesPerRow;
    const Offset rowStart = m_cursor - m_cursor % row;
    const bool isFar = event.modifiers().testFlag(Qt::ControlModifier);
    if (event.modifiers().testFlag(Qt::AltModifier))
        return std::nullopt;
    switch (event.key()) {
    case Qt::Key_Left: return m_cursor - 1;
    case Qt::Key_Right: return m_cursor + 1;
    case Qt::Key_Up: return m_cursor >= row ? m_cursor - row : m_cursor;
    case Qt::Key_Down: return m_cursor + row;
    case Qt::Key_PageUp: return m_cursor - row * rowsInView();
    case Qt::Key_PageDown: return m_cursor + row * rowsInView();
    case Qt::Key_Home: return isFar ? 0 : rowStart;
    case Qt::Key_End: return isFar ? m_bytes.size() : rowStart + row - 1;
    default: return std::nullopt;
    }
}

bool HexView::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Copy) || key->matches(QKeySequence::SelectAll)) {
            event->accept();
            return true;
        }
    }
    if (event->type() == QEvent::FontChange || event->type() == QEvent::ApplicationFontChange)
        arrange();
    return QAbstractScrollArea::event(event);
}

void HexView::resizeEvent(QResizeEvent*) {
    arrange();
}

void HexView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy))
        copy();
    else if (event->matches(QKeySequence::SelectAll))
        selectEverything();
    else if (const std::optional<Offset> target = targetOfKey(*event))
        moveCursor(*target, event->modifiers().testFlag(Qt::ShiftModifier));
    else
        event->ignore();
}

void HexView::mousePressEvent(QMouseEvent* event) {
    const Offset at = offsetAt(event->position());
    if (event->button() == Qt::LeftButton || !m_selection.contains(at))
        moveCursor(at, event->modifiers().testFlag(Qt::ShiftModifier));
}

void HexView::mouseMoveEvent(QMouseEvent* event) {
    if (const Offset at = offsetAt(event->position());
        event->buttons().testFlag(Qt::LeftButton) && at != m_cursor)
        moveCursor(at, true);
}

void HexView::wheelEvent(QWheelEvent* event) {
    constexpr int notch = QWheelEvent::DefaultDeltasPerStep;
    m_wheelRest += event->angleDelta().y() * QApplication::wheelScrollLines();
    scrollToRow(m_topRow - m_wheelRest / notch);
    m_wheelRest %= notch;
}

void HexView::contextMenuEvent(QContextMenuEvent* event) {
    QMenu menu(this);
    menu.addAction(tr("Copy as &Hex"), this, [this] { copy(CopyFormat::Hex); });
    menu.addAction(tr("Copy as &Base64"), this, [this] { copy(CopyFormat::Base64); });
    menu.addAction(tr("Copy as &Escaped Text"), this, [this] { copy(CopyFormat::Escaped); });
    menu.addSeparator();
    menu.addAction(tr("Select &All"), this, &HexView::selectEverything);
    menu.exec(event->globalPos());
}

} // namespace pg
