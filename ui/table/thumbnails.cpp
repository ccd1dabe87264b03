#include "ui/table/thumbnails.h"

#include <QBuffer>
#include <QImageReader>

namespace pg {
namespace {

QImage decodeThumbnail(const EncodedImage& image) {
    QByteArray bytes = QByteArray::fromStdString(image.bytes.toString());
    QBuffer buffer(&bytes);
    const QImage whole = QImageReader(&buffer, image.format).read();
    const bool isLarger = std::max(whole.width(), whole.height()) > Thumbnails::side;
    return whole.isNull() ? whole
                          : whole.scaled(Thumbnails::side, Thumbnails::side, Qt::KeepAspectRatio,
                                         isLarger ? Qt::SmoothTransformation : Qt::FastTransformation);
}

} // namespace

QPixmap Thumbnails::of(qint64 cell, const EncodedImage& image) {
    if (const QPixmap* decoded = m_decoded.object(cell))
        return *decoded;
    m_decoded.insert(cell, new QPixmap);
    m_pending.emplace_back(cell, image);
    if (!m_job.isRunning())
        decodePending();
    return {};
}

void Thumbnails::clear() {
    m_job.abandon();
    m_pending.clear();
    m_decoded.clear();
}

void Thumbnails::decodePending() {
    // The latest are on screen; the rest have been scrolled past, and are asked for again when they return.
    constexpr Count mostAtOnce = 100;
    const auto latest = m_pending.end() - std::min(mostAtOnce, std::ssize(m_pending));
    std::for_each(m_pending.begin(), latest,
                  [this](const auto& skipped) { m_decoded.remove(skipped.first); });
    m_pending.erase(m_pending.begin(), latest);

    using Decoded = std::vector<std::pair<qint64, QImage>>;
    m_job.start(
        {},
        [wanted = std::exchange(m_pending, {})](Progress& progress) {
            Decoded images;
            for (const auto& [cell, image] : wanted)
                images.emplace_back(cell, progress.isCancelled() ? QImage() : decodeThumbnail(image));
            return images;
        },
        [this](const Decoded& images) {
            for (const auto& [cell, image] : images)
                m_decoded.insert(cell, new QPixmap(QPixmap::fromImage(image)));
            if (!m_pending.empty())
                decodePending();
            Q_EMIT ready();
        });
}

} // namespace pg
