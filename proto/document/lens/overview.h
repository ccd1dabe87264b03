#pragma once

#include "proto/document/lens/link.h"
#include "proto/document/lens/tensor.h"

namespace pg {

/// A tensor that a model keeps outside its file.
struct Weight {
    QString key;         ///< What matches it with another export's weight.
    QString name;        ///< For people.
    QString description; ///< Such as "float32[3,3]".
    QString fingerprint; ///< Stands in for the values where they cannot be read.
    std::function<Result<TensorPtr>()> open;
    std::string declaration; ///< A path from the model's message to where it would be declared; may be empty.
};

/// One line of an overview, with the lines beneath it.
struct OverviewItem {
    Link link;
    std::vector<OverviewItem> children;
    std::function<Result<TensorPtr>()> openTensor; ///< For a weight outside the file.
    bool startsExpanded = true;
    std::string operationsTest; ///< For a line that counts some of the operations: the test that they pass.
};

struct Operations {
    Node list;                 ///< The main graph's.
    bool hasMoreLists = false; ///< Functions have operations too.
};

/// A skill: says what a whole model is. `file` is the document's, and may be empty.
class OverviewLens {
public:
    virtual ~OverviewLens() = default;

    virtual Result<std::vector<OverviewItem>> overview(const Node& root, const QString& file,
                                                       Progress& progress) const = 0;
    virtual std::vector<Weight> outsideWeights(const Node& root, const QString& file) const = 0;

    /// Must be quick.
    virtual Operations operations(const Node& model) const = 0;
};

/// Quick.
bool hasOverview(const Node& root);

/// Reads the whole model. Empty for a document that has none.
Result<std::vector<OverviewItem>> overviewOf(const Node& root, const QString& file,
                                             Progress& progress = Progress::unwatched());

/// The list is null unless the node is a model that has operations. Quick.
Operations operationsOf(const Node& model);

std::vector<Weight> outsideWeightsOf(const Node& root, const QString& file);

/// The weight that a variable declares, or that has its name.
std::optional<Weight> outsideWeightOf(const Node& variable, const QString& file);

} // namespace pg
