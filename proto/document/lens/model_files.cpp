#include "proto/document/lens/model_files.h"

#include "proto/document/lens/skills.h"

namespace pg {

QStringList modelFilesIn(const QString& folder, const LensRegistry* lenses) {
    QStringList files;
    for (const ModelFilesLens* lens : lensesIn<ModelFilesLens>(lenses))
        files << lens->filesIn(folder);
    return files;
}

std::vector<SaveNotice> saveNoticesFor(const Node& before, const Node& after, const QString& file) {
    const auto* lens = after.hasFields() ? lensOf<ModelFilesLens>(after) : nullptr;
    if (!lens)
        return {};
    return lens->saveNotices(before, after, file);
}

} // namespace pg
