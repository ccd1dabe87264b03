#include "proto/document/lens.h"
#include "proto/lenses/support/graph_walk.h"
#include "proto/lenses/support/nodes.h"
#include "proto/lenses/tensorflow/checkpoint.h"
#include "proto/lenses/tensorflow/parameters.h"
#include "proto/lenses/tensorflow/types.h"

#include <QDir>
#include <QFileInfo>

namespace pg {
namespace {

using OverviewItems = std::vector<OverviewItem>;

void addTfTensors(OverviewItem& signature, const Node& map, const QString& side) {
    std::vector<Node> tensors = elementsOf(map);
    std::ranges::sort(tensors, {}, keyOf);
    for (const Node& tensor : tensors)
        signature.children.push_back(
            {linkTo(tensor, side + ' ' + shortText(keyOf(tensor)),
                    dotted({describeTfTensor(tensor.child("dtype"), tensor.child("tensor_shape")),
                            shortText(tensor.child("name"))}))});
}

void addTfSignatures(OverviewItems& items, const Node& map) {
    std::vector<Node> signatures = elementsOf(map);
    std::erase_if(signatures,
                  [](const Node& signature) { return keyOf(signature).starts_with("__saved_model_"); });
    std::ranges::sort(signatures, {}, keyOf);
    OverviewItem all{linkTo(map, QObject::tr("Signatures"), QString::number(signatures.size()))};
    for (const Node& signature : signatures) {
        all.children.push_back(
            {linkTo(signature, shortText(keyOf(signature)), shortText(signature.child("method_name")))});
        addTfTensors(all.children.back(), signature.child("inputs"), QObject::tr("input"));
        addTfTensors(all.children.back(), signature.child("outputs"), QObject::tr("output"));
    }
    if (!signatures.empty())
        items.push_back(std::move(all));
}

void addTfValue(OverviewItems& items, const Node& node, const QString& label) {
    if (node.isPresent())
        items.push_back({linkTo(node, label, node.hasElements() ? listText(node) : shortText(node))});
}

void addTfOperations(OverviewItems& items, const Node& graph, Progress& progress) {
    const Node list = graph.child("library").child("function");
    OpCounts ops;
    ops.add(graph, "node", "op", progress);
    OverviewItem functions{
        linkTo(list, QObject::tr("Functions"), QString::number(list.count())), {}, {}, false};
    for (const Node& function : elementsOf(list)) {
        ops.add(function, "node_def", "op", progress);
        functions.children.push_back(
            {linkTo(function, shortText(function.child("signature").child("name")),
                    counted(function.child("node_def"), QObject::tr("node"), QObject::tr("nodes")))});
    }
    items.push_back(ops.toItem(graph.child("node")));
    if (!functions.children.empty())
        items.push_back(std::move(functions));
}

/// The checkpoint beside a SavedModel or a .meta file; empty when there is none.
QString checkpointBeside(const QString& file) {
    const QFileInfo info(file);
    const QString prefix = info.baseName() == "saved_model" ? info.dir().filePath("variables/variables")
                           : file.endsWith(".meta")         ? file.chopped(5)
                                                            : QString();
    return !prefix.isEmpty() && QFileInfo::exists(prefix + ".index") ? prefix : QString();
}

OverviewItem tfWeights(const Node& model, const QString& prefix) {
    const Result<std::vector<Weight>> weights = readCheckpoint(prefix);
    if (!weights)
        return {{QObject::tr("Weights"), weights.error().message}};
    OverviewItem item{{QObject::tr("Weights"), QObject::tr("%1 in the checkpoint, read-only")
                                                   .arg(counted(std::ssize(*weights), QObject::tr("tensor"),
                                                                QObject::tr("tensors")))}};
    const std::string within = model.parent() ? model.path() + '.' : std::string();
    for (const Weight& weight : *weights)
        item.children.push_back(
            {{weight.name, weight.description, within + weight.declaration}, {}, weight.open});
    return item;
}

OverviewItems tfModelOverview(const Node& model, const Node& graph, const QString& file, Progress& progress) {
    OverviewItems items;
    const Node info = model.child("meta_info_def");
    addTfValue(items, info.child("tags"), QObject::tr("Tags"));
    addTfValue(items, info.child("tensorflow_version"), QObject::tr("TensorFlow version"));
    addTfValue(items, graph.child("versions").child("producer"), QObject::tr("Graph version"));
    addTfValue(items, graph.child("versions").child("min_consumer"), QObject::tr("Oldest graph reader"));
    items.push_back(tfParameters(model, graph, progress));
    addTfSignatures(items, model.child("signature_def"));
    if (const QString prefix = model ? checkpointBeside(file) : QString(); !prefix.isEmpty())
        items.push_back(tfWeights(model, prefix));
    addTfOperations(items, graph, progress);
    return items;
}

class TfOverviewLens final : public Lens, public OverviewLens {
public:
    std::vector<std::string> subjects() const override {
        return {"tensorflow.SavedModel", "tensorflow.MetaGraphDef", "tensorflow.GraphDef"};
    }

    Result<OverviewItems> overview(const Node& root, const QString& file, Progress& progress) const override {
        const Node list = root.child("meta_graphs");
        OverviewItems items;
        if (root.child("node"))
            items = tfModelOverview({}, root, file, progress);
        for (const Node& model : list                      ? elementsOf(list)
                                 : root.child("graph_def") ? std::vector{root}
                                                           : std::vector<Node>()) {
            OverviewItems own = tfModelOverview(model, model.child("graph_def"), file, progress);
            if (list.count() > 1)
                items.push_back(
                    {linkTo(model, QObject::tr("Meta graph %1").arg(model.index())), std::move(own)});
            else
                items = std::move(own);
        }
        return progress.isCancelled() ? Result<OverviewItems>(Error::cancelled()) : items;
    }

    Operations operations(const Node& model) const override {
        const Node meta = model.child("meta_graphs") ? model.child("meta_graphs").at(0) : model;
        const Node graph = meta.child("graph_def") ? meta.child("graph_def") : meta;
        return {graph.child("node"), graph.child("library").child("function").isPresent()};
    }

    std::vector<Weight> outsideWeights(const Node& /*root*/, const QString& file) const override {
        const QString prefix = checkpointBeside(file);
        if (prefix.isEmpty())
            return {};
        Result<std::vector<Weight>> weights = readCheckpoint(prefix);
        if (weights)
            return std::move(*weights);
        // A damaged index must not pass for equal weights.
        const QString name = QFileInfo(prefix + ".index").fileName();
        return {{name, name, {}, {}, [error = weights.error()] { return Result<TensorPtr>(error); }}};
    }
};

} // namespace

std::shared_ptr<const Lens> makeTfOverviewLens() {
    return std::make_shared<const TfOverviewLens>();
}

} // namespace pg
