#pragma once

#include "proto/document/file/save.h"

class QWidget;

namespace pg {

struct SaveTarget {
    QString path;
    Format format;
};

/// Asks where to save, and in which encoding. A name that says what it holds, such as `a.pbtxt` or
/// `a.tfrecord.gz`, decides; otherwise the dialog's filter does, starting from `format`.
std::optional<SaveTarget> askSaveTarget(QWidget* parent, const QString& title, const QString& suggestion,
                                        const Format& format);

/// The usual ending of a name for a format, such as ".txtpb".
QString suffixFor(const Format& format);

/// Asks whether to save in spite of an Error::Kind::Loss.
bool confirmLoss(QWidget* parent, const QString& path, const Error& loss);

} // namespace pg
