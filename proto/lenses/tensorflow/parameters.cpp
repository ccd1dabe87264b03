#include "proto/lenses/tensorflow/parameters.h"

#include "proto/lenses/support/graph_walk.h"
#include "proto/lenses/support/name_set.h"
#include "proto/lenses/support/nodes.h"
#include "proto/lenses/tensorflow/types.h"

#include <QRegularExpression>

#include <set>

namespace pg {
namespace {

/// Keras 3 lists every weight a second time under `_all_variables`.
bool leadsAwayFromParameters(const Node& object, const std::string& child) {
    static const NameSet state = {"optimizer", "keras_api", "metrics", "_metrics", "save_counter"};
    const auto isVariables = [](const Node& other) {
        return other.child("local_name").string() == "variables";
    };
    return state.contains(child) || (child == "_all_variables" &&
                                     std::ranges::any_of(elementsOf(object.child("children")), isVariables));
}

bool isTrainingState(const Node& object) {
    const std::string kind = object.child("user_object").child("identifier").string();
    return kind.ends_with("optimizer") || kind == "_tf_keras_metric" ||
           object.child("slot_variables").isPresent() ||
           object.child("variable").child("name").string().ends_with("seed_generator_state");
}

ParameterCount countInObjectGraph(const Node& objects) {
    ParameterCount count;
    std::set<Count> seen{0};
    for (std::vector<Count> waiting{0}; !waiting.empty();) {
        const Node object = objects.at(waiting.back());
        waiting.pop_back();
        if (isTrainingState(object))
            continue;
        if (const Node variable = object.child("variable"); variable.isPresent())
            count.add(tfDimensions(Fields(variable).message("shape")));
        for (const Node& child : elementsOf(object.child("children"))) {
            const Count id = child.child("node_id").integer();
            if (!leadsAwayFromParameters(object, child.child("local_name").string()) &&
                seen.insert(id).second)
                waiting.push_back(id);
        }
    }
    return count;
}

/// A graph alone tells an optimizer's variables only by the names that TensorFlow gives them.
bool isNamedAsOptimizerState(const std::string& name) {
    static const QRegularExpression state(
        R"((^|/)(Adam|Adamax|Adagrad|Adadelta|Momentum|RMSProp|Ftrl|Nadam|SGD|beta[12]_power|global_step)(_\d+)?(/|$))");
    return state.match(QString::fromStdString(name)).hasMatch();
}

NameSet variableNamesIn(const Node& collection) {
    NameSet names;
    for (const Node& value : elementsOf(collection.child("bytes_list").child("value")))
        names.emplace(tfNodeName(value.child("variable_name").string()));
    return names;
}

struct GraphParameters {
    ParameterCount variables;
    ParameterCount constants;
};

void countInNode(const Fields& node, const NameSet& trainable, GraphParameters& count) {
    const bool isConstant = node.string("op") == "Const";
    const std::string name = node.string("name");
    if (!isConstant && (trainable.empty() ? isNamedAsOptimizerState(name) : !trainable.contains(name)))
        return;
    node.forEachMessage("attr", [&](const Fields& entry) {
        if (entry.string("key") != (isConstant ? "value" : "shape"))
            return;
        const Fields value = entry.message("value");
        const Fields tensor = value.message("tensor");
        const std::optional<TfDataType> type = TfDataType::of(tensor.integer("dtype"));
        if (!isConstant)
            count.variables.add(tfDimensions(value.message("shape")));
        else if (type && type->element->kind == ElementType::Kind::Float)
            count.constants.add(tfDimensions(tensor.message("tensor_shape")));
    });
}

GraphParameters countInGraph(const Node& message, const NameSet& trainable, Progress& progress) {
    const Fields graph(message);
    const FieldType* op = elementField(graph, "node", "op");
    const auto read = [&](const Item& node, GraphParameters& count) {
        bool holdsValues = false;
        forEachString(graph, node, {op}, [&](std::string_view name, const Item&) {
            holdsValues =
                name == "Const" || name == "Variable" || name == "VariableV2" || name == "VarHandleOp";
        });
        if (holdsValues)
            countInNode(graph.message(node), trainable, count);
    };
    GraphParameters all;
    tallyElements<GraphParameters>(graph, "node", progress, read, [&](const GraphParameters& part) {
        all.variables.add(part.variables);
        all.constants.add(part.constants);
    });
    return all;
}

} // namespace

OverviewItem tfParameters(const Node& model, const Node& graph, Progress& progress) {
    const Node objects = model.child("object_graph_def").child("nodes");
    if (objects.isPresent())
        return countInObjectGraph(objects).toItem(objects, QObject::tr("variable"), QObject::tr("variables"));
    const Node collection = valueAt(model.child("collection_def"), "trainable_variables");
    const NameSet trainable = variableNamesIn(collection);
    const GraphParameters count =
        graph.hasFields() ? countInGraph(graph, trainable, progress) : GraphParameters();
    if (count.variables.tensors == 0)
        return count.constants.toItem(graph.child("node"), QObject::tr("floating-point constant"),
                                      QObject::tr("floating-point constants"));
    return trainable.empty() ? count.variables.toItem(graph.child("node"), QObject::tr("variable"),
                                                      QObject::tr("variables"))
                             : count.variables.toItem(collection, QObject::tr("trainable variable"),
                                                      QObject::tr("trainable variables"));
}

} // namespace pg
