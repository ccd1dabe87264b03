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
    /// In the painter's pen and font. Gives the width that the text took.
    int draw(QPainter& painter, const QRect& area, const QString& text, Qt::Alignment alignment);

private:
    using TextAndWidth = std::pair<QString, int>;

    static constexpr int severalScreens = 2000;

    QCache<TextAndWidth, QStaticText> m_lines{severalScreens};
    QFont m_font;
};

} // namespace pg
