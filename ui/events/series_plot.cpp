#include "ui/events/series_plot.h"

#include "ui/common/look.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace pg {

SeriesPlot::SeriesPlot() {
    setAccessibleName(tr("Plot by step"));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
}

void SeriesPlot::setPoints(std::span<const Series::Point> points) {
    constexpr double far = std::numeric_limits<double>::infinity();
    m_points = points;
    m_current = -1;
    Axis steps{far, -far, true};
    Axis values{far, -far};
    for (const Series::Point& point : points) {
        const auto step = static_cast<double>(point.step);
        steps = {std::min(steps.low, step), std::max(steps.high, step), true};
        if (std::isfinite(point.value))
            values = {std::min(values.low, point.value), std::max(values.high, point.value)};
    }
    setAxes(steps, values);
}

void SeriesPlot::setCurrent(int index) {
    m_current = index;
    update();
}

/// A value that is not finite goes along the top, where it cannot be missed.
QPointF SeriesPlot::placeOf(const Series::Point& point) const {
    const QPointF place = pointAt(static_cast<double>(point.step), point.value);
    return std::isfinite(point.value) ? place : QPointF(place.x(), plotArea().top() / 2);
}

int SeriesPlot::nearestTo(const QPointF& place) const {
    constexpr double weightOfSteps = 8;
    const auto nearest = std::ranges::min_element(m_points, {}, [&](const Series::Point& point) {
        const QPointF way = placeOf(point) - place;
        return weightOfSteps * std::abs(way.x()) + std::abs(way.y());
    });
    return nearest == m_points.end() ? -1 : static_cast<int>(nearest - m_points.begin());
}

/// Of the points in one column of pixels, only the highest and the lowest can be seen.
QPolygonF SeriesPlot::thinnedLine() const {
    QPolygonF line;
    for (const Series::Point& point : m_points) {
        if (!std::isfinite(point.value))
            continue;
        const QPointF place = placeOf(point);
        if (line.size() < 2 || std::floor(line[line.size() - 2].x()) != std::floor(place.x())) {
            line << place << place;
            continue;
        }
        line[line.size() - 2].ry() = std::min(line[line.size() - 2].y(), place.y());
        line.back().ry() = std::max(line.back().y(), place.y());
    }
    return line;
}

void SeriesPlot::paintData(QPainter& painter) {
    constexpr std::size_t mostDots = 100;
    const QColor accent = toneColor(Tone::Accent, palette());
    const bool isSparse = m_points.size() <= mostDots;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(accent, isSparse ? 1.5 : 1));
    painter.drawPolyline(thinnedLine());
    painter.setPen(Qt::NoPen);
    QPoint last(-1, -1);
    for (const Series::Point& point : m_points) {
        const bool isFinite = std::isfinite(point.value);
        if ((isFinite && !isSparse) ||
            std::exchange(last, placeOf(point).toPoint()) == placeOf(point).toPoint())
            continue;
        painter.setBrush(isFinite ? accent : toneColor(Tone::Error, palette()));
        painter.drawEllipse(placeOf(point), 2.5, 2.5);
    }
    if (m_current < 0 || m_current >= std::ssize(m_points))
        return;
    painter.setPen(QPen(palette().text(), 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(placeOf(m_points[m_current]), 5.5, 5.5);
}

void SeriesPlot::mousePressEvent(QMouseEvent* event) {
    if (const int index = nearestTo(event->position()); index >= 0)
        Q_EMIT chosen(index);
}

void SeriesPlot::mouseMoveEvent(QMouseEvent* event) {
    if (const int index = nearestTo(event->position()); index >= 0)
        QToolTip::showText(event->globalPosition().toPoint(),
                           tr("step %1: %2").arg(m_points[index].step).arg(m_points[index].value), this);
}

void SeriesPlot::keyPressEvent(QKeyEvent* event) {
    const int move = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    if (move == 0)
        Chart::keyPressEvent(event);
    else if (m_current + move >= 0 && m_current + move < std::ssize(m_points))
        Q_EMIT chosen(m_current + move);
}

} // namespace pg
