#include "ui/tree/cell_text.h"

#include <QPainter>
#include <QStyle>
#include <QtMath>

namespace pg {

int CellText::draw(QPainter& painter, const QRect& area, const QString& text, Qt::Alignment alignment) {
    if (text.isEmpty() || area.width() <= 0)
        return 0;
    QFont font = painter.font();
    font.setStrikeOut(false); // It leaves widths as they are.
    if (std::exchange(m_font, font) != font)
        m_lines.clear();

    const TextAndWidth key(text, area.width());
    QStaticText* line = m_lines.object(key);
    if (!line) {
        const QString oneLine = QString(text).replace(u'\n', u' ').replace(QChar::LineSeparator, u' ');
        line = new QStaticText(painter.fontMetrics().elidedText(oneLine, Qt::ElideRight, area.width()));
        line->setTextFormat(Qt::PlainText);
        line->prepare(painter.transform(), painter.font());
        m_lines.insert(key, line);
    }
    const QSize size(qCeil(line->size().width()), qCeil(line->size().height()));
    painter.drawStaticText(QStyle::alignedRect(painter.layoutDirection(), alignment, size, area).topLeft(),
                           *line);
    return size.width();
}

} // namespace pg
