#include "ui/viewers/histogram_chart.h"

#include "ui/common/look.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace pg {

HistogramChart::HistogramChart() {
    setAccessibleName(tr("Histogram"));
}

void HistogramChart::setBuckets(std::vector<Bucket> buckets) {
    m_buckets = std::move(buckets);
    std::erase_if(m_buckets, [](const Bucket& bucket) {
        return !std::isfinite(bucket.left) || !std::isfinite(bucket.right) || !std::isfinite(bucket.count);
    });
    if (m_buckets.empty())
        return setAxes({}, {});
    setAxes({std::ranges::min(m_buckets, {}, &Bucket::left).left,
             std::ranges::max(m_buckets, {}, &Bucket::right).right},
            {0, std::max(1.0, std::ranges::max(m_buckets, {}, &Bucket::count).count), true});
}

QRectF HistogramChart::barOf(const Bucket& bucket) const {
    constexpr double narrowest = 2;
    const QRectF bar(pointAt(bucket.left, bucket.count), pointAt(bucket.right, 0));
    const double spare = bar.width() > 4 * narrowest ? -0.5 : std::max(0.0, narrowest - bar.width()) / 2;
    // An outlier among millions must still show.
    return bar.adjusted(-spare, bucket.count > 0 ? -1 : 0, spare, 0);
}

void HistogramChart::paintData(QPainter& painter) {
    for (const Bucket& bucket : m_buckets)
        painter.fillRect(barOf(bucket).intersected(rect()), toneColor(Tone::Accent, palette()));
}

void HistogramChart::mouseMoveEvent(QMouseEvent* event) {
    const auto under = std::ranges::find_if(m_buckets, [&](const Bucket& bucket) {
        return barOf(bucket).left() <= event->position().x() &&
               event->position().x() <= barOf(bucket).right();
    });
    QToolTip::showText(
        event->globalPosition().toPoint(),
        under == m_buckets.end()
            ? QString()
            : tr("%1 to %2: %L3").arg(under->left).arg(under->right).arg(under->count, 0, 'g', 12),
        this);
}

} // namespace pg
