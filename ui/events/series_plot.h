#pragma once

#include "proto/document/lens/series.h"
#include "ui/viewers/chart.h"

namespace pg {

/// Scalars by step. A click, or the arrow keys, choose a point.
class SeriesPlot final : public Chart {
    Q_OBJECT

public:
    SeriesPlot();

    /// The points must outlive their showing.
    void setPoints(std::span<const Series::Point> points);
    void setCurrent(int index);

Q_SIGNALS:
    void chosen(int index);

private:
    QPointF placeOf(const Series::Point& point) const;
    int nearestTo(const QPointF& place) const;
    QPolygonF thinnedLine() const;

    void paintData(QPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    std::span<const Series::Point> m_points;
    int m_current = -1;
};

} // namespace pg
