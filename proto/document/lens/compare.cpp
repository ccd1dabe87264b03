#include "proto/document/lens/compare.h"

#include "proto/document/lens/json_text.h"
#include "proto/document/lens/overview.h"
#include "proto/document/lens/skills.h"
#include "proto/document/lens/tensor_statistics.h"

namespace pg {
namespace {

std::optional<Finding> findingFor(const Tensor& before, const Tensor& after, Progress& progress) {
    Finding finding{{}, before.describe(), after.describe(), {}};
    if (before.shape() != after.shape()) {
        finding.note = QObject::tr("the shapes differ");
        return finding;
    }
    const Result<TensorDifference> difference = differenceOf(before, after, progress);
    if (!difference || (difference->differing == 0 && &before.type() == &after.type()))
        return std::nullopt;
    finding.note = difference->describe();
    return finding;
}

std::optional<Comparison> compareTensors(const TensorLens& lens, const Node& before, const Node& after,
                                         Progress& progress) {
    const Result<TensorPtr> first = lens.tensor(before, {});
    const Result<TensorPtr> second = lens.tensor(after, {});
    if (!first || !second)
        return std::nullopt;
    std::optional<Finding> finding = findingFor(**first, **second, progress);
    if (!finding)
        return std::nullopt; // The values are the same, so only the fields can show what differs.
    return Comparison{{std::move(*finding)}, lens.tensorFields()};
}

std::optional<Comparison> compareJsonStrings(const Node& before, const Node& after) {
    if (!mayHoldJson(before) || !mayHoldJson(after))
        return std::nullopt;
    const Result<JsonText> first = JsonText::parse(before.string());
    const Result<JsonText> second = JsonText::parse(after.string());
    if (!first || !second)
        return std::nullopt;
    Comparison comparison{first->differencesTo(*second), {}};
    if (comparison.findings.empty() && first->text() != second->text())
        comparison.findings.push_back({{}, {}, {}, QObject::tr("the same JSON, written differently")});
    return comparison;
}

QString describeWeight(const Result<TensorPtr>& tensor) {
    const QString text = tensor ? (*tensor)->describe() : tensor.error().message;
    return text.endsWith('.') ? text.chopped(1) : text;
}

std::optional<Finding> findingFor(const Weight* before, const Weight* after, Progress& progress) {
    if (!before)
        return Finding{{}, {}, describeWeight(after->open()), {}};
    if (!after)
        return Finding{{}, describeWeight(before->open()), {}, {}};
    const Result<TensorPtr> first = before->open();
    const Result<TensorPtr> second = after->open();
    if (first && second)
        return findingFor(**first, **second, progress);
    if (!first && !second && before->fingerprint == after->fingerprint)
        return std::nullopt;
    return Finding{{}, describeWeight(first), describeWeight(second), QObject::tr("cannot be compared")};
}

} // namespace

std::optional<Comparison> compareByMeaning(const Node& before, const Node& after, Progress& progress) {
    if (before.kind() != after.kind())
        return std::nullopt;
    if (before.kind() == Node::Kind::Scalar && !before.hasFields())
        return compareJsonStrings(before, after);
    const auto* lens = before.hasFields() ? lensOf<TensorLens>(before) : nullptr;
    if (!lens || lens != lensOf<TensorLens>(after))
        return std::nullopt;
    return compareTensors(*lens, before, after, progress);
}

std::vector<Finding> compareOutsideWeights(const Node& beforeRoot, const QString& beforeFile,
                                           const Node& afterRoot, const QString& afterFile,
                                           Progress& progress) {
    const std::vector<Weight> before = outsideWeightsOf(beforeRoot, beforeFile);
    const std::vector<Weight> after = outsideWeightsOf(afterRoot, afterFile);
    if (before.empty() || after.empty())
        return {}; // A model's file is often copied on its own, which says nothing about its weights.
    std::map<QString, std::pair<const Weight*, const Weight*>> pairs;
    for (const Weight& weight : before)
        pairs[weight.key].first = &weight;
    for (const Weight& weight : after)
        pairs[weight.key].second = &weight;

    std::vector<Finding> findings;
    for (const auto& [key, pair] : pairs) {
        if (progress.isCancelled())
            return {};
        if (std::optional<Finding> finding = findingFor(pair.first, pair.second, progress)) {
            finding->where = (pair.second ? pair.second : pair.first)->name;
            findings.push_back(std::move(*finding));
        }
    }
    return findings;
}

} // namespace pg
