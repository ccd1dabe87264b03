#include "proto/document/lens/series.h"

#include "proto/document/lens/skills.h"

namespace pg {

const SeriesLens* seriesLensOf(const Node& root) {
    const Interpretation& meaning = *root.interpretation();
    if (!isStream(root.snapshot().syntax()) || !meaning.type || !meaning.lenses)
        return nullptr;
    return lensAbout<SeriesLens>(*meaning.lenses, *meaning.type);
}

std::vector<Bucket> histogramIn(const Node& node) {
    const auto* lens = node.isPresent() && node.hasFields() ? lensOf<HistogramLens>(node) : nullptr;
    return lens ? lens->buckets(node) : std::vector<Bucket>();
}

} // namespace pg
