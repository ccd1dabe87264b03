#include "ui/viewers/chart.h"

#include "ui/common/look.h"

#include <QPainter>

#include <cmath>

namespace pg {
namespace {

/// Halved first, since the length of an axis may be more than a double holds.
double shareOf(const Chart::Axis& axis, double value) {
    return (value / 2 - axis.low / 2) / (axis.high / 2 - axis.low / 2);
}

Chart::Axis widenedAxis(Chart::Axis axis) {
    if (!std::isfinite(axis.low) || !std::isfinite(axis.high))
        return {};
    const double least = std::abs(axis.low) * 1e-9;
    const double margin = axis.high - axis.low > least ? 0 : std::max(std::abs(axis.low) / 10, 0.5);
    return {axis.low - margin, axis.high + margin, axis.isWhole};
}

/// Multiples of 1, 2 or 5 times a power of ten, about `wanted` of them.
std::vector<double> ticksOf(const Chart::Axis& axis, double wanted) {
    constexpr int most = 50;
    wanted = std::max(2.0, wanted);
    const double rough = axis.high / wanted - axis.low / wanted;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double round = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    const double step = axis.isWhole ? std::max(1.0, round) : round;
    const double first = std::ceil(axis.low / step);
    std::vector<double> ticks;
    for (int i = 0; i < most && (first + i) * step <= axis.high; ++i)
        ticks.push_back((first + i) * step + 0.0);
    return ticks;
}

} // namespace

Chart::Chart(QWidget* parent) : QWidget(parent) {
    setMinimumHeight(6 * fontMetrics().height());
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMouseTracking(true);
}

void Chart::setAxes(Axis x, Axis y) {
    m_x = widenedAxis(x);
    m_y = widenedAxis(y);
    update();
}

QRectF Chart::plotArea() const {
    const int line = fontMetrics().height();
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("-0.00000") + 8, line, -2 * line,
                                   -line - 8);
}

QPointF Chart::pointAt(double x, double y) const {
    const QRectF area = plotArea();
    return {area.left() + area.width() * shareOf(m_x, x), area.bottom() - area.height() * shareOf(m_y, y)};
}

void Chart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    const QRectF area = plotArea();
    const double line = fontMetrics().height();
    const QColor label = toneColor(Tone::Muted, palette());
    QColor grid = label;
    grid.setAlpha(50);
    for (const double y : ticksOf(m_y, area.height() / (3 * line))) {
        const double at = pointAt(m_x.low, y).y();
        painter.setPen(grid);
        painter.drawLine(QLineF(area.left(), at, area.right(), at));
        painter.setPen(label);
        painter.drawText(QRectF(0, at - line / 2, area.left() - 6, line), Qt::AlignRight, QString::number(y));
    }
    for (const double x : ticksOf(m_x, area.width() / (5 * line))) {
        const double at = pointAt(x, m_y.low).x();
        painter.setPen(grid);
        painter.drawLine(QLineF(at, area.top(), at, area.bottom()));
        painter.setPen(label);
        painter.drawText(QRectF(at - 3 * line, area.bottom() + 4, 6 * line, line), Qt::AlignHCenter,
                         QString::number(x, 'g', m_x.isWhole ? 9 : 6));
    }
    paintData(painter);
}

} // namespace pg
