#pragma once

#include "proto/document/lens/image.h"
#include "ui/common/job.h"

#include <QCache>
#include <QPixmap>

namespace pg {

/// Small pictures for cells, decoded in the background.
class Thumbnails : public QObject {
    Q_OBJECT

public:
    static constexpr int side = 40;

    /// Null until ready() has come, and for a picture that cannot be decoded.
    QPixmap of(qint64 cell, const EncodedImage& image);

    void clear();

Q_SIGNALS:
    void ready();

private:
    void decodePending();

    QCache<qint64, QPixmap> m_decoded{2000};
    std::vector<std::pair<qint64, EncodedImage>> m_pending;
    Job m_job;
};

} // namespace pg
