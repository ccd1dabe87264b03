#pragma once

#include <QWidget>

namespace pg {

/// A plot area with round-numbered axes, for a subclass to draw its data in.
class Chart : public QWidget {
public:
    struct Axis {
        double low = 0;
        double high = 1;
        bool isWhole = false; ///< Ticks only at integers.
    };

    explicit Chart(QWidget* parent = nullptr);

    /// Where a pair of values is drawn.
    QPointF pointAt(double x, double y) const;

protected:
    /// An axis of no length is widened.
    void setAxes(Axis x, Axis y);
    QRectF plotArea() const;

    virtual void paintData(QPainter& painter) = 0;
    void paintEvent(QPaintEvent* event) override;

private:
    Axis m_x;
    Axis m_y;
};

} // namespace pg
