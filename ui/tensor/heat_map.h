#pragma once

#include "ui/common/job.h"
#include "ui/tensor/tensor_slice.h"

#include <QImage>
#include <QWidget>

namespace pg {

/// A slice of a tensor as colours: red above zero, blue below, and green for NaN and infinity. A long axis is
/// sampled.
class HeatMap final : public QWidget {
    Q_OBJECT

public:
    HeatMap();

    /// Drawn when it is next seen.
    void setSlice(TensorPtr tensor, TensorSlice slice);

    const QImage& image() const { return m_picture.image; }
    QRect mapArea() const;

Q_SIGNALS:
    void clicked(pg::Count row, pg::Count column);

private:
    struct Picture {
        QImage image;
        double least = 0;
        double most = 0;
    };

    static Picture draw(const Tensor& tensor, const TensorSlice& slice, Progress& progress);
    void redraw();
    std::optional<std::pair<Count, Count>> cellAt(const QPointF& point) const;
    void paintLegend(QPainter& painter) const;

    void showEvent(QShowEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

    TensorPtr m_tensor;
    TensorSlice m_slice;
    Picture m_picture;
    bool m_isStale = false;
    Job m_job;
};

} // namespace pg
