#include "ui/viewers/image_gallery.h"

#include "ui/common/look.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>

#include <cmath>

namespace pg {
namespace {

constexpr Count mostPictures = 16;

ImageGallery::Picture pictureOf(const EncodedImage& encoded) {
    constexpr int longestSide = 2048;
    const Result<QImage> image = decodeImage(encoded);
    if (!image)
        return {{}, image.error().message};
    const QString caption = QStringLiteral("%1 × %2 · %3 · %4")
                                .arg(QString::number(image->width()), QString::number(image->height()),
                                     QString(encoded.format).toUpper(), formatSize(encoded.bytes.size()));
    const bool isLarge = std::max(image->width(), image->height()) > longestSide;
    return {isLarge ? image->scaled(longestSide, longestSide, Qt::KeepAspectRatio, Qt::SmoothTransformation)
                    : *image,
            caption};
}

} // namespace

Result<QImage> decodeImage(const EncodedImage& image) {
    constexpr qint64 mostMegapixels = 50;
    QByteArray bytes = QByteArray::fromStdString(image.bytes.toString());
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer, image.format);
    if (const QSize size = reader.size(); qint64{size.width()} * size.height() > mostMegapixels * 1000000)
        return Error{
            Error::Kind::Limit,
            QObject::tr("Pictures of more than %1 megapixels are not previewed.").arg(mostMegapixels)};
    QImage decoded = reader.read();
    if (decoded.isNull())
        return Error::invalid(QObject::tr("The picture cannot be read: %1").arg(reader.errorString()));
    return decoded;
}

ImageGallery::ImageGallery() {
    setAccessibleName(tr("Pictures"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ImageGallery::showImagesIn(const Node& node) {
    const auto decodeAll = [node](Progress& progress) {
        std::vector<Picture> pictures;
        for (const EncodedImage& image : imagesIn(node, mostPictures))
            if (!progress.isCancelled())
                pictures.push_back(pictureOf(image));
        return pictures;
    };
    m_job.start({}, decodeAll, [this](std::vector<Picture> pictures) {
        m_pictures = std::move(pictures);
        setAccessibleDescription(m_pictures.empty() ? QString() : m_pictures.front().caption);
        update();
    });
}

void ImageGallery::paintEvent(QPaintEvent* /*event*/) {
    if (m_pictures.empty())
        return;
    QPainter painter(this);
    const auto count = static_cast<int>(m_pictures.size());
    const auto columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const QSize cell(width() / columns, height() / ((count + columns - 1) / columns));
    for (int i = 0; i < count; ++i) {
        const QPoint corner(i % columns * cell.width(), i / columns * cell.height());
        paintPicture(painter, m_pictures[i], QRect(corner, cell).adjusted(4, 4, -4, -4));
    }
}

void ImageGallery::paintPicture(QPainter& painter, const Picture& picture, const QRect& cell) const {
    constexpr int mostZoom = 32;
    const int captionHeight = fontMetrics().height() + 6;
    const QSize room = (cell.size() - QSize(0, captionHeight)).boundedTo(picture.image.size() * mostZoom);
    QRect frame(cell.topLeft(), picture.image.size().scaled(room, Qt::KeepAspectRatio));
    frame.moveLeft(cell.left() + (cell.width() - frame.width()) / 2);
    painter.setPen(toneColor(Tone::Muted, palette()));
    if (!picture.image.isNull()) {
        // Enlarged pixels stay sharp, since they are data.
        painter.setRenderHint(QPainter::SmoothPixmapTransform, frame.width() < picture.image.width());
        painter.drawImage(frame, picture.image);
        painter.drawRect(frame.adjusted(-1, -1, 0, 0));
    }
    painter.drawText(QRect(QPoint(cell.left(), frame.bottom() + 6), cell.bottomRight()),
                     Qt::AlignHCenter | Qt::TextWordWrap, picture.caption);
}

} // namespace pg
