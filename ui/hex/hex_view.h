#pragma once

#include "proto/document/sketch/anatomy.h"
#include "ui/hex/hex_layout.h"

#include <QAbstractScrollArea>

namespace pg {

/// A hex dump of any size, which reads only the rows that can be seen.
class HexView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit HexView(QWidget* parent = nullptr);

    const Rope& bytes() const { return m_bytes; }

    /// Keeps the place, as far as the new bytes reach.
    void setBytes(Rope bytes);
    void setParts(std::vector<BytePart> parts);
    const std::vector<BytePart>& parts() const { return m_parts; }

    Offset cursorOffset() const { return m_cursor; }
    Range selection() const { return m_selection; }
    Range visibleRange() const;

    /// Whether the user made the selection, by dragging or with Shift.
    bool hasOwnSelection() const { return m_hasOwnSelection; }

    /// Selects a range. Unless the cursor is to stay, it goes to the start, which is scrolled into view.
    void select(Range range, bool keepCursor = false);

    /// As a click or a key does it.
    void moveCursor(Offset to, bool extend = false);

    /// Of a byte that can be seen, in the viewport.
    QPoint centerOf(Offset at) const;

    enum class CopyFormat : std::uint8_t { Hex, Base64, Escaped };
    void copy(CopyFormat format = CopyFormat::Hex);

Q_SIGNALS:
    /// The user put the cursor on a byte, without extending the selection.
    void cursorMoved(qint64 offset);
    void selectionChanged();
    void visibleRangeChanged();
    void copyRefused(const QString& reason);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    int rowsInView() const;
    Count lastTopRow() const;
    Count rowsPerScrollStep() const;
    Offset offsetAt(QPointF position) const;
    std::optional<Offset> targetOfKey(const QKeyEvent& event) const;
    void selectEverything();
    void arrange();
    void scrollToRow(Count row);
    void scrollIntoView(Offset at, int margin);
    void paintByte(QPainter& painter, Offset at, char byte) const;

    Rope m_bytes;
    std::vector<BytePart> m_parts;
    HexLayout m_layout;
    Count m_topRow = 0; ///< A scroll bar's 32 bits do not reach every row of a large file.
    Offset m_cursor = 0;
    Offset m_anchor = 0;
    Range m_selection;
    bool m_hasOwnSelection = false;
    int m_wheelRest = 0;
};

/// The colour of a part's bytes.
QColor colorOfPart(BytePart::Role role, const QPalette& palette);

} // namespace pg
