#pragma once

#include "proto/io/result.h"

#include <QRectF>

class QFont;

namespace pg {

/// Where the offsets, the digits and the characters of a hex dump go.
struct HexLayout {
    qreal charWidth = 1;
    int rowHeight = 1;
    int offsetDigits = 4;
    int bytesPerRow = 16;

    /// As many bytes to a row as fit a width, in a round number.
    static HexLayout fitting(const QFont& font, int width, Offset size);

    QRectF offsetCell(int row) const { return {charWidth, top(row), offsetDigits * charWidth, height()}; }
    QRectF digitCell(int row, int column) const;
    QRectF characterCell(int row, int column) const;

    /// The column nearest to a position, among the digits or the characters.
    int columnAt(qreal x) const;

private:
    qreal top(int row) const { return static_cast<qreal>(row) * rowHeight; }
    qreal height() const { return rowHeight; }
    qreal digitsLeft() const { return (offsetDigits + 2.5) * charWidth; }
    qreal charactersLeft() const { return digitsLeft() + (3 * bytesPerRow + 1.5) * charWidth; }
};

} // namespace pg
