#include "ui/tensor/heat_map.h"

#include "ui/common/look.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace pg {
namespace {

constexpr Count mostSamples = 512;

/// These are a scale for data, so they do not follow the palette. Zero is white unless it is far out of
/// range.
QColor heatOf(double value, double least, double most) {
    if (!std::isfinite(value))
        return {0, 200, 80};
    const double origin = std::clamp(0.0, least, most);
    const double reach = std::max(most - origin, origin - least);
    const double share = reach > 0 ? (value - origin) / reach : 0;
    const QColor full = share < 0 ? QColor(33, 102, 172) : QColor(178, 24, 43);
    const auto mix = [&](int channel) { return static_cast<int>(std::lerp(247, channel, std::abs(share))); };
    return {mix(full.red()), mix(full.green()), mix(full.blue())};
}

Count sampleOf(double share, Count length) {
    return std::min(length - 1, static_cast<Count>(share * static_cast<double>(length)));
}

} // namespace

HeatMap::HeatMap() {
    setAccessibleName(tr("Heat map"));
    setMouseTracking(true);
}

void HeatMap::setSlice(TensorPtr tensor, TensorSlice slice) {
    m_tensor = std::move(tensor);
    m_slice = std::move(slice);
    m_isStale = true;
    if (isVisible())
        redraw();
}

HeatMap::Picture HeatMap::draw(const Tensor& tensor, const TensorSlice& slice, Progress& progress) {
    const Count rows = slice.length(slice.rowAxis);
    const Count columns = slice.length(slice.columnAxis);
    const auto height = static_cast<int>(std::min(rows, mostSamples));
    const auto width = static_cast<int>(std::min(columns, mostSamples));
    std::vector<double> values;
    for (int y = 0; y < height && !progress.isCancelled(); ++y)
        for (int x = 0; x < width; ++x)
            values.push_back(tensor.type().approximate(tensor.element(
                slice.indexAt(sampleOf((y + 0.5) / height, rows), sampleOf((x + 0.5) / width, columns)))));

    std::vector<double> finite = values;
    std::erase_if(finite, [](double value) { return !std::isfinite(value); });
    Picture picture{QImage(width, height, QImage::Format_RGB32)};
    if (!finite.empty()) {
        picture.least = std::ranges::min(finite);
        picture.most = std::ranges::max(finite);
    }
    for (int i = 0; i < std::ssize(values); ++i)
        picture.image.setPixelColor(i % width, i / width, heatOf(values[i], picture.least, picture.most));
    return picture;
}

void HeatMap::redraw() {
    if (!std::exchange(m_isStale, false))
        return;
    const auto work = [tensor = m_tensor, slice = m_slice](Progress& progress) {
        return tensor && tensor->count() > 0 ? draw(*tensor, slice, progress) : Picture();
    };
    m_job.start({}, work, [this](Picture picture) {
        m_picture = std::move(picture);
        update();
    });
}

void HeatMap::showEvent(QShowEvent* /*event*/) {
    redraw();
}

QRect HeatMap::mapArea() const {
    constexpr int thinnest = 48;
    const QRect room = rect().adjusted(1, 1, -1, -2 * fontMetrics().height() - 12);
    const QSize size =
        m_picture.image.size().scaled(room.size(), Qt::KeepAspectRatio).expandedTo({thinnest, thinnest});
    return {QPoint(room.center().x() - size.width() / 2 + 1, room.top()), size};
}

void HeatMap::paintEvent(QPaintEvent* /*event*/) {
    if (m_picture.image.isNull())
        return;
    QPainter painter(this);
    painter.drawImage(mapArea(), m_picture.image);
    painter.setPen(toneColor(Tone::Muted, palette()));
    painter.drawRect(mapArea().adjusted(-1, -1, 0, 0));
    paintLegend(painter);
}

void HeatMap::paintLegend(QPainter& painter) const {
    const int line = fontMetrics().height();
    const QRect bar(width() / 8, mapArea().bottom() + 10, width() * 3 / 4, line / 2);
    for (int x = 0; x < bar.width(); ++x) {
        const double value = std::lerp(m_picture.least, m_picture.most, static_cast<double>(x) / bar.width());
        painter.fillRect(bar.left() + x, bar.top(), 1, bar.height(),
                         heatOf(value, m_picture.least, m_picture.most));
    }
    const QRect labels(bar.left(), bar.bottom() + 4, bar.width(), line);
    painter.drawText(labels, Qt::AlignLeft, QString::number(m_picture.least));
    painter.drawText(labels, Qt::AlignRight, QString::number(m_picture.most));
    if (std::max(m_slice.length(m_slice.rowAxis), m_slice.length(m_slice.columnAxis)) > mostSamples)
        painter.drawText(labels, Qt::AlignHCenter, tr("sampled"));
}

std::optional<std::pair<Count, Count>> HeatMap::cellAt(const QPointF& point) const {
    const QRectF area = mapArea();
    if (!m_tensor || m_tensor->count() == 0 || !area.contains(point))
        return std::nullopt;
    return std::pair(sampleOf((point.y() - area.top()) / area.height(), m_slice.length(m_slice.rowAxis)),
                     sampleOf((point.x() - area.left()) / area.width(), m_slice.length(m_slice.columnAxis)));
}

void HeatMap::mouseMoveEvent(QMouseEvent* event) {
    QString text;
    if (const auto cell = cellAt(event->position())) {
        const Count index = m_slice.indexAt(cell->first, cell->second);
        text = m_tensor->describeIndex(index) + " = " +
               QString::fromStdString(m_tensor->type().format(m_tensor->element(index)));
    }
    QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(text), this);
}

void HeatMap::mousePressEvent(QMouseEvent* event) {
    if (const auto cell = cellAt(event->position()))
        Q_EMIT clicked(cell->first, cell->second);
}

} // namespace pg
