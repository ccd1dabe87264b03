#include "ui/common/look.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>

namespace pg {
namespace {

/// Strokes on a grid of 16, separated by semicolons: the points of a line, or a circle's centre and radius.
const char* strokesOf(Glyph glyph) {
    switch (glyph) {
    case Glyph::None: return "";
    case Glyph::New: return "3.5 1.5 9.5 1.5 12.5 4.5 12.5 14.5 3.5 14.5 3.5 1.5;8 6.5 8 11.5;5.5 9 10.5 9";
    case Glyph::Open: return "1.5 13 1.5 3 6 3 7.5 5 13 5 13 7;1.5 13 4 7 15 7 12.5 13 1.5 13";
    case Glyph::Save:
        return "2.5 2.5 11.5 2.5 13.5 4.5 13.5 13.5 2.5 13.5 2.5 2.5;5 13.5 5 9 11 9 11 13.5;5.5 2.5 5.5 5.5 "
               "10 5.5";
    case Glyph::Undo: return "5.5 3 2.5 6 5.5 9;2.5 6 10 6 12.4 7 13.5 9.5 12.4 12 10 13 7 13";
    case Glyph::Redo: return "10.5 3 13.5 6 10.5 9;13.5 6 6 6 3.6 7 2.5 9.5 3.6 12 6 13 9 13";
    case Glyph::Cut: return "4.5 12 2;11.5 12 2;5.6 10.3 11.5 2;10.4 10.3 4.5 2";
    case Glyph::Copy: return "5.5 5.5 13.5 5.5 13.5 13.5 5.5 13.5 5.5 5.5;2.5 10.5 2.5 2.5 10.5 2.5";
    case Glyph::Paste:
        return "5.5 3 3 3 3 14.5 13 14.5 13 3 10.5 3;5.5 1.5 10.5 1.5 10.5 4.5 5.5 4.5 5.5 1.5";
    case Glyph::Add: return "8 3 8 13;3 8 13 8";
    case Glyph::Remove: return "2.5 4.5 13.5 4.5;6 4.5 6 2 10 2 10 4.5;4 4.5 4.7 14 11.3 14 12 4.5";
    case Glyph::Edit: return "2.5 13.5 3.2 10.3 11 2.5 13.5 5 5.7 12.8 2.5 13.5;9.5 4 12 6.5";
    case Glyph::Up: return "8 13 8 3;4 7 8 3 12 7";
    case Glyph::Down: return "8 3 8 13;4 9 8 13 12 9";
    case Glyph::Back: return "13 8 3 8;7 4 3 8 7 12";
    case Glyph::Forward: return "3 8 13 8;9 4 13 8 9 12";
    case Glyph::Find: return "7 7 4.5;10.3 10.3 14 14";
    case Glyph::Filter: return "2 3 14 3 9.5 8.5 9.5 13.5 6.5 12 6.5 8.5 2 3";
    case Glyph::Close: return "4.5 4.5 11.5 11.5;11.5 4.5 4.5 11.5";
    case Glyph::Table: return "2 3 14 3 14 13 2 13 2 3;2 6.5 14 6.5;2 9.8 14 9.8;6.5 3 6.5 13";
    case Glyph::Compare: return "2.5 5 13 5;10.5 2.5 13 5 10.5 7.5;13.5 11 3 11;5.5 8.5 3 11 5.5 13.5";
    case Glyph::Schema:
        return "6 2.5 4.5 3 4.5 7 2.5 8 4.5 9 4.5 13 6 13.5;10 2.5 11.5 3 11.5 7 13.5 8 11.5 9 11.5 13 10 "
               "13.5";
    case Glyph::Link:
        return "7 3.5 2.5 3.5 2.5 13.5 12.5 13.5 12.5 9;7.5 8.5 13.5 2.5;9.5 2.5 13.5 2.5 13.5 6.5";
    case Glyph::Export: return "2.5 10 2.5 13.5 13.5 13.5 13.5 10;8 10 8 2;5 5 8 2 11 5";
    case Glyph::Reload:
        return "13 6 11.2 3.6 8 2.6 4.4 4 2.7 8 4.4 12 8 13.4 11.2 12.4 13 10;13.4 2.5 13.4 6.2 9.7 6.2";
    case Glyph::AddElement:
        return "2.5 3.5 13.5 3.5;2.5 7.5 7.5 7.5;2.5 11.5 6 11.5;11.5 8 11.5 14;8.5 11 14.5 11";
    case Glyph::Switch: return "2 8 5.5 8 9.5 4 14 4;5.5 8 9.5 12 14 12;12 2 14 4 12 6;12 10 14 12 12 14";
    case Glyph::Duplicate:
        return "5.5 5.5 14 5.5 14 14 5.5 14 5.5 5.5;2.5 10.5 2.5 2.5 10.5 2.5;9.75 8 9.75 11.5;8 9.75 11.5 "
               "9.75";
    case Glyph::Command:
        return "1.5 2.5 14.5 2.5 14.5 13.5 1.5 13.5 1.5 2.5;4.5 6 6.8 8 4.5 10;8.5 10.5 11.5 10.5";
    case Glyph::Tick: return "3.5 8.5 6.5 11.5 12.5 4.5";
    case Glyph::Folder: return "1.5 13 1.5 3 6 3 7.5 5 14.5 5 14.5 13 1.5 13";
    case Glyph::List: return "2.5 4 13.5 4;2.5 8 13.5 8;2.5 12 13.5 12";
    case Glyph::Info: return "8 8 6.3;8 7.5 8 11.2;8 4.9 8 5.1";
    case Glyph::Warning: return "8 2 14.6 13.6 1.4 13.6 8 2;8 6.3 8 9.3;8 11.4 8 11.6";
    case Glyph::Error: return "8 8 6.3;5.7 5.7 10.3 10.3;10.3 5.7 5.7 10.3";
    }
    return "";
}

QColor inkOf(Glyph glyph, QIcon::Mode mode) {
    const QPalette palette = QApplication::palette();
    if (mode == QIcon::Disabled)
        return palette.color(QPalette::Disabled, QPalette::WindowText);
    switch (glyph) {
    case Glyph::Info: return toneColor(Tone::Accent, palette);
    case Glyph::Warning: return toneColor(Tone::Warning, palette);
    case Glyph::Error: return toneColor(Tone::Error, palette);
    default: return palette.color(QPalette::WindowText);
    }
}

void drawStroke(QPainter& painter, const QByteArray& stroke) {
    const QList<QByteArray> numbers = stroke.split(' ');
    QPolygonF points;
    for (qsizetype i = 0; i + 1 < numbers.size(); i += 2)
        points << QPointF(numbers[i].toDouble(), numbers[i + 1].toDouble());
    if (numbers.size() == 3)
        painter.drawEllipse(points[0], numbers[2].toDouble(), numbers[2].toDouble());
    else
        painter.drawPolyline(points);
}

class GlyphEngine final : public QIconEngine {
public:
    explicit GlyphEngine(Glyph glyph) : m_glyph(glyph) {}

    QIconEngine* clone() const override { return new GlyphEngine(m_glyph); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
        const qreal side = std::min(rect.width(), rect.height());
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(QRectF(rect).center() - QPointF(side / 2, side / 2));
        painter->scale(side / 16, side / 16);
        painter->setPen(QPen(inkOf(m_glyph, mode), 1.25, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->setBrush(Qt::NoBrush);
        for (const QByteArray& stroke : QByteArray(strokesOf(m_glyph)).split(';'))
            drawStroke(*painter, stroke);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    Glyph m_glyph;
};

} // namespace

QIcon glyphIcon(Glyph glyph) {
    return glyph == Glyph::None ? QIcon() : QIcon(new GlyphEngine(glyph));
}

} // namespace pg
