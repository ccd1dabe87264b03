#include "proto/document/lens/model_files.h"
#include "proto/document/summary.h"
#include "proto/lenses/onnx/external_data.h"
#include "proto/lenses/onnx/types.h"
#include "proto/lenses/support/graph_walk.h"
#include "proto/lenses/support/name_set.h"
#include "proto/lenses/support/nodes.h"

namespace pg {
namespace {

/// Visits a graph or a function, and then the graphs in its nodes' attributes.
void forEachOnnxGraph(const Node& graph, Progress& progress, const std::function<void(const Node&)>& visit) {
    if (!graph.isPresent())
        return;
    visit(graph);
    graph.child("node").forEach([&](const Node& node) {
        for (const Node& attribute : elementsOf(node.child("attribute"))) {
            forEachOnnxGraph(attribute.child("g"), progress, visit);
            for (const Node& inner : elementsOf(attribute.child("graphs")))
                forEachOnnxGraph(inner, progress, visit);
        }
        return !progress.isCancelled();
    });
}

std::vector<Node> externalInitializers(const Node& model) {
    std::vector<Node> tensors;
    forEachOnnxGraph(model.child("graph"), Progress::unwatched(), [&](const Node& graph) {
        std::ranges::copy_if(elementsOf(graph.child("initializer")), std::back_inserter(tensors),
                             isExternalOnnxTensor);
    });
    return tensors;
}

/// Old models list their initializers among the inputs too.
OverviewItem onnxValues(const Node& list, const QString& label, const NameSet& initializers) {
    OverviewItem item{linkTo(list, label)};
    for (const Node& value : elementsOf(list))
        if (!initializers.contains(value.child("name").string()))
            item.children.push_back(
                {linkTo(value, shortText(value.child("name")), describeOnnxType(value.child("type")))});
    item.link.detail = QString::number(item.children.size());
    return item;
}

std::vector<OverviewItem> onnxVersions(const Node& model) {
    const Node producer = model.child("producer_name");
    std::vector<OverviewItem> items;
    if (producer.isPresent())
        items.push_back({linkTo(producer, QObject::tr("Producer"),
                                shortText(producer) + ' ' + shortText(model.child("producer_version")))});
    items.push_back(
        {linkTo(model.child("ir_version"), QObject::tr("IR version"), shortText(model.child("ir_version")))});
    for (const Node& set : elementsOf(model.child("opset_import")))
        items.push_back({linkTo(set, QObject::tr("Operator set"), summarize(set))});
    return items;
}

class OnnxOverviewLens final : public Lens, public OverviewLens, public ModelFilesLens {
public:
    std::vector<std::string> subjects() const override { return {"onnx.ModelProto"}; }

    Result<std::vector<OverviewItem>> overview(const Node& root, const QString& /*file*/,
                                               Progress& progress) const override {
        const Node main = root.child("graph");
        OpCounts ops;
        ParameterCount parameters;
        NameSet initializers;
        OverviewItem weights{linkTo(main.child("initializer"), QObject::tr("Weights"))};
        const auto add = [&](const Node& graph) {
            ops.add(graph, "node", "op_type", progress);
            for (const Node& tensor : elementsOf(graph.child("initializer"))) {
                parameters.add(onnxDimensions(Fields::ofTensor(tensor)));
                initializers.insert(tensor.child("name").string());
                weights.children.push_back(
                    {linkTo(tensor, shortText(tensor.child("name")), describeOnnxTensor(tensor))});
            }
        };
        forEachOnnxGraph(main, progress, add);
        for (const Node& function : elementsOf(root.child("functions")))
            forEachOnnxGraph(function, progress, add);
        if (progress.isCancelled())
            return Error::cancelled();

        constexpr std::size_t fewWeights = 12;
        weights.link.detail = counted(parameters.tensors, QObject::tr("tensor"), QObject::tr("tensors"));
        weights.startsExpanded = weights.children.size() <= fewWeights;
        std::vector<OverviewItem> items = onnxVersions(root);
        items.insert(items.end(), {parameters.toItem(main.child("initializer"), QObject::tr("initializer"),
                                                     QObject::tr("initializers")),
                                   onnxValues(main.child("input"), QObject::tr("Inputs"), initializers),
                                   onnxValues(main.child("output"), QObject::tr("Outputs"), {}), weights,
                                   ops.toItem(main.child("node"))});
        return items;
    }

    Operations operations(const Node& model) const override {
        return {model.child("graph").child("node"), model.child("functions").isPresent()};
    }

    std::vector<Weight> outsideWeights(const Node& root, const QString& file) const override {
        std::vector<Weight> weights;
        for (const Node& tensor : externalInitializers(root))
            weights.push_back({QString::fromStdString(tensor.child("name").string()),
                               shortText(tensor.child("name")),
                               describeOnnxTensor(tensor),
                               {},
                               [tensor, file] { return openTensor(tensor, file); }});
        return weights;
    }

    QStringList filesIn(const QString& /*folder*/) const override { return {}; }

    std::vector<SaveNotice> saveNotices(const Node& /*before*/, const Node& after,
                                        const QString& file) const override {
        for (const Node& tensor : externalInitializers(after))
            if (const Result<QString> data = onnxExternalFile(Fields(tensor), file);
                !data && data.error().kind == Error::Kind::NotFound)
                return {{QObject::tr("The saved model cannot find its weights. %1 Copy that file there.")
                             .arg(data.error().message)}};
        return {};
    }
};

} // namespace

std::shared_ptr<const Lens> makeOnnxOverviewLens() {
    return std::make_shared<const OnnxOverviewLens>();
}

} // namespace pg
