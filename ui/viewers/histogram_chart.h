#pragma once

#include "proto/document/lens/tensor_statistics.h"
#include "ui/viewers/chart.h"

namespace pg {

class HistogramChart final : public Chart {
    Q_OBJECT

public:
    HistogramChart();

    void setBuckets(std::vector<Bucket> buckets);
    const std::vector<Bucket>& buckets() const { return m_buckets; }

private:
    void paintData(QPainter& painter) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    QRectF barOf(const Bucket& bucket) const;

    std::vector<Bucket> m_buckets;
};

} // namespace pg
