#include "ui/tree/cell_text.h"

#include <QPainter>
#include <QStyle>
#include <QtMath>

namespace pg {
namespace {

/// Text that runs right to left would draw the quote and the field after it into itself.
QString asOneLine(QString text) {
    const auto runsRightToLeft = [](QChar c) {
        return c.direction() == QChar::DirR || c.direction() == QChar::DirAL;
    };
    if (std::ranges::any_of(text, runsRightToLeft))
        text.replace(u'"', QStringLiteral("\"\u200e"));
    return text.replace(u'\n', u' ').replace(QChar::LineSeparator, u' ');
}

} // namespace

const QStaticText& CellText::fitted(const QPainter& painter, const QString& text, int width) {
    if (std::exchange(m_font, painter.font()) != painter.font())
        m_lines.clear();
    const TextAndWidth key(text, width);
    QStaticText* line = m_lines.object(key);
    if (!line) {
        line = new QStaticText(painter.fontMetrics().elidedText(asOneLine(text), Qt::ElideRight, width));
        line->setTextFormat(Qt::PlainText);
        QTextOption direction;
        direction.setTextDirection(Qt::LeftToRight);
        line->setTextOption(direction);
        line->prepare(painter.transform(), m_font);
        m_lines.insert(key, line);
    }
    return *line;
}

int CellText::widthOf(const QPainter& painter, const QString& text, int most) {
    return text.isEmpty() || most <= 0 ? 0 : qCeil(fitted(painter, text, most).size().width());
}

QRect CellText::draw(QPainter& painter, const QRect& area, const QString& text, Qt::Alignment alignment) {
    if (text.isEmpty() || area.width() <= 0)
        return {area.topLeft(), QSize(0, 0)};
    const QStaticText& line = fitted(painter, text, area.width());
    const QSize size(qCeil(line.size().width()), qCeil(line.size().height()));
    const QRect place = QStyle::alignedRect(painter.layoutDirection(), alignment, size, area);
    painter.drawStaticText(place.topLeft(), line);
    return place;
}

} // namespace pg
