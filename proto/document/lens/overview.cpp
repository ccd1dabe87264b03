#include "proto/document/lens/overview.h"

#include "proto/document/lens/skills.h"

namespace pg {

bool hasOverview(const Node& root) {
    return root && root.hasFields() && lensOf<OverviewLens>(root);
}

Result<std::vector<OverviewItem>> overviewOf(const Node& root, const QString& file, Progress& progress) {
    if (!hasOverview(root))
        return std::vector<OverviewItem>();
    return lensOf<OverviewLens>(root)->overview(root, file, progress);
}

Operations operationsOf(const Node& model) {
    const Operations operations =
        hasOverview(model) ? lensOf<OverviewLens>(model)->operations(model) : Operations();
    return operations.list.isPresent() ? operations : Operations();
}

std::vector<Weight> outsideWeightsOf(const Node& root, const QString& file) {
    if (file.isEmpty() || !hasOverview(root))
        return {};
    return lensOf<OverviewLens>(root)->outsideWeights(root, file);
}

std::optional<Weight> outsideWeightOf(const Node& variable, const QString& file) {
    const std::string path = variable.path();
    const QString name = QString::fromStdString(variable.child("name").string());
    for (Weight& weight : outsideWeightsOf(variable.rootNode(), file)) {
        if (weight.name == name || (!weight.declaration.empty() && path.ends_with(weight.declaration)))
            return std::move(weight);
    }
    return std::nullopt;
}

} // namespace pg
