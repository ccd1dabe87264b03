#pragma once

#include "proto/document/lens/image.h"
#include "ui/common/job.h"

#include <QImage>
#include <QWidget>

namespace pg {

/// Fails for a picture that is damaged or has more pixels than are previewed. Thread-safe.
Result<QImage> decodeImage(const EncodedImage& image);

/// The pictures in a node, side by side and as large as fits.
class ImageGallery final : public QWidget {
    Q_OBJECT

public:
    ImageGallery();

    void showImagesIn(const Node& node);

    struct Picture {
        QImage image;
        QString caption;
    };
    const std::vector<Picture>& pictures() const { return m_pictures; }

private:
    void paintEvent(QPaintEvent* event) override;
    void paintPicture(QPainter& painter, const Picture& picture, const QRect& cell) const;

    std::vector<Picture> m_pictures;
    Job m_job;
};

} // namespace pg
