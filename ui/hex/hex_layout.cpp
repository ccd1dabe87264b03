#include "ui/hex/hex_layout.h"

#include <QFontMetricsF>

#include <algorithm>
#include <cmath>

namespace pg {

HexLayout HexLayout::fitting(const QFont& font, int width, Offset size) {
    const QFontMetricsF metrics(font);
    HexLayout layout;
    layout.charWidth = metrics.horizontalAdvance(QLatin1Char('0'));
    layout.rowHeight = static_cast<int>(std::ceil(metrics.height())) + 2;
    layout.offsetDigits = std::max(4, static_cast<int>(QString::number(size, 16).size()));
    for (const int count : {32, 24, 16, 12, 8, 4}) {
        layout.bytesPerRow = count;
        if (layout.characterCell(0, count).left() <= width)
            break;
    }
    return layout;
}

QRectF HexLayout::digitCell(int row, int column) const {
    return {digitsLeft() + 3 * column * charWidth, top(row), 3 * charWidth, height()};
}

QRectF HexLayout::characterCell(int row, int column) const {
    return {charactersLeft() + column * charWidth, top(row), charWidth, height()};
}

int HexLayout::columnAt(qreal x) const {
    const qreal column = x >= charactersLeft() - charWidth ? (x - charactersLeft()) / charWidth
                                                           : (x - digitsLeft()) / (3 * charWidth);
    return std::clamp(static_cast<int>(column), 0, bytesPerRow - 1);
}

} // namespace pg
