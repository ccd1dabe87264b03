#pragma once

#include <QCache>
#include <QFont>
#include <QRect>
#include <QStaticText>

class QPainter;

namespace pg {

/// Draws lines of text cut to fit, and remembers their glyphs: shaping them anew is most of a repaint.
class CellText {
public:
    /// In the painter's font, and no more than `most`.
    int widthOf(const QPainter& painter, const QString& text, int most);

    /// In the painter's pen and font. Gives the place that the text took.
    QRect draw(QPainter& painter, const QRect& area, const QString& text, Qt::Alignment alignment);

private:
    const QStaticText& fitted(const QPainter& painter, const QString& text, int width);

    using TextAndWidth = std::pair<QString, int>;

    static constexpr int severalScreens = 2000;

    QCache<TextAndWidth, QStaticText> m_lines{severalScreens};
    QFont m_font;
};

} // namespace pg
