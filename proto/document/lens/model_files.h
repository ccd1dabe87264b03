#pragma once

#include "proto/document/lens.h"

#include <QStringList>

namespace pg {

/// What someone who has saved an edited file should know.
struct SaveNotice {
    QString message;
    QString staleFile; ///< A file that the save made wrong and that is safe to remove; may be empty.
};

/// A skill: knows the files that belong together as one model.
class ModelFilesLens {
public:
    virtual ~ModelFilesLens() = default;

    virtual QStringList filesIn(const QString& folder) const = 0;
    virtual std::vector<SaveNotice> saveNotices(const Node& before, const Node& after,
                                                const QString& file) const = 0;
};

/// The files to open for a folder that is a model, the main one first; otherwise empty.
QStringList modelFilesIn(const QString& folder, const LensRegistry* lenses);

/// For a document that was `before` when opened or last saved, and has now been written to `file` as `after`.
std::vector<SaveNotice> saveNoticesFor(const Node& before, const Node& after, const QString& file);

} // namespace pg
