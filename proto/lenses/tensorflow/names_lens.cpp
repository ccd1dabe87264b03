#include "proto/lenses/support/names_lens.h"

#include "proto/lenses/support/name_set.h"
#include "proto/lenses/support/nodes.h"
#include "proto/lenses/tensorflow/types.h"

namespace pg {
namespace {

using MentionRole = Mention::Role;

constexpr std::string_view tfPackage = "tensorflow.";
constexpr std::string_view tfNodeType = "tensorflow.NodeDef";
constexpr std::string_view tfFunctionType = "tensorflow.FunctionDef";
constexpr std::string_view tfGraphType = "tensorflow.GraphDef";
constexpr std::string_view tfMetaGraphType = "tensorflow.MetaGraphDef";

/// The strings that always name a node or one of its outputs.
const NameSet& tfNodeReferences() {
    static const NameSet fields = {
        "NodeDef.input",
        "FunctionDef.RetEntry.value",
        "FunctionDef.ControlRetEntry.value",
        "TensorInfo.name",
        "TensorInfo.CooSparse.values_tensor_name",
        "TensorInfo.CooSparse.indices_tensor_name",
        "TensorInfo.CooSparse.dense_shape_tensor_name",
        "SaverDef.filename_tensor_name",
        "SaverDef.save_tensor_name",
        "SaverDef.restore_op_name",
        "CollectionDef.NodeList.value",
        "VariableDef.variable_name",
        "VariableDef.initial_value_name",
        "VariableDef.initializer_name",
        "VariableDef.snapshot_name",
        "QueueRunnerDef.queue_name",
        "QueueRunnerDef.enqueue_op_name",
        "QueueRunnerDef.close_op_name",
        "QueueRunnerDef.cancel_op_name",
        "CondContextDef.pred_name",
        "CondContextDef.pivot_name",
        "WhileContextDef.pivot_name",
        "WhileContextDef.pivot_for_pred_name",
        "WhileContextDef.pivot_for_body_name",
        "WhileContextDef.loop_exit_names",
        "WhileContextDef.loop_enter_names",
        "WhileContextDef.maximum_iterations_name",
        "ValuesDef.values",
        "ValuesDef.ExternalValuesEntry.value",
        "SavedConstant.operation",
        "serving.TensorBinding.tensor_name",
    };
    return fields;
}

const NameSet& tfFunctionReferences() {
    static const NameSet fields = {
        "NameAttrList.name",
        "GradientDef.function_name",
        "GradientDef.gradient_func",
        "RegisteredGradient.gradient_func",
        "SavedFunction.concrete_functions",
        "SavedBareConcreteFunction.concrete_function_name",
        "CapturedTensor.concrete_function",
    };
    return fields;
}

std::string_view fieldInTf(const Node& node) {
    const std::string_view name = fieldNameOf(node);
    return name.starts_with(tfPackage) ? name.substr(tfPackage.size()) : std::string_view();
}

/// A model has one namespace for its functions and one for the nodes of its graph, and each function has its
/// own.
std::string tfScopeOfFunction(const std::string& name) {
    return "in " + name;
}

bool nameNode(Mention& mention, MentionRole role) {
    const Node function = enclosing(mention.node, tfFunctionType);
    mention.role = role;
    mention.scopes = {function ? tfScopeOfFunction(function.child("signature").child("name").string())
                               : "graph"};
    return true;
}

bool nameFunction(Mention& mention, MentionRole role) {
    mention.role = role;
    mention.scopes = {"functions"};
    return true;
}

bool classifyTfKey(Mention& mention, std::string_view field) {
    if (field == "ValuesDef.ExternalValuesEntry.value")
        return nameNode(mention, MentionRole::Use);
    return (field == "SavedObjectGraph.ConcreteFunctionsEntry.value" ||
            field == "MetaGraphDef.MetaInfoDef.FunctionAliasesEntry.value") &&
           nameFunction(mention, MentionRole::Use);
}

bool classifyInTfSignature(Mention& mention, std::string_view field) {
    const Node owner = mention.node.parent();
    if (field == "OpDef.name")
        return fieldInTf(owner) == "FunctionDef.signature" && nameFunction(mention, MentionRole::Definition);
    return fieldInTf(owner) == "OpDef.input_arg" && enclosing(owner, tfFunctionType) &&
           nameNode(mention, MentionRole::Definition);
}

bool classifyInTfAttribute(Mention& mention) {
    const std::string key = keyOf(enclosing(mention.node, "tensorflow.AttrValue"));
    if (key == "forward_function_name" || key == "backward_function_name")
        return nameFunction(mention, MentionRole::Use);
    return key == "_class" && mention.node.string().starts_with("loc:@") &&
           nameNode(mention, MentionRole::Use);
}

class TfNamesLens final : public NamesLens {
public:
    TfNamesLens() : NamesLens({tfNodeType, "tensorflow.TensorProto", tfNodeName}) {}

    std::vector<std::string> watchedFields() const override {
        std::vector<std::string> fields;
        // References are watched so that one which is set along with a rename is left as it was set.
        for (const NameSet& names : {NameSet{"NodeDef.name", "OpDef.name", "OpDef.ArgDef.name"},
                                     tfNodeReferences(), tfFunctionReferences()})
            for (const std::string& name : names)
                fields.push_back(std::string(tfPackage) + name);
        return fields;
    }

protected:
    bool classify(Mention& mention) const override {
        const std::string_view field = fieldInTf(mention.node);
        if (mention.isKey)
            return classifyTfKey(mention, field);
        if (field == "NodeDef.name")
            return mention.node.parent().isElement() && nameNode(mention, MentionRole::Definition);
        if (tfNodeReferences().contains(field))
            return nameNode(mention, MentionRole::Use);
        if (field == "NodeDef.op" || tfFunctionReferences().contains(field))
            return nameFunction(mention, field == "NodeDef.op" ? MentionRole::MayUse : MentionRole::Use);
        if (field == "OpDef.name" || field == "OpDef.ArgDef.name")
            return classifyInTfSignature(mention, field);
        if (field == "AttrValue.s" || field == "AttrValue.ListValue.s")
            return classifyInTfAttribute(mention);
        if (field == "CapturedTensor.name") {
            mention.scopes = {tfScopeOfFunction(mention.node.parent().child("concrete_function").string())};
            return true;
        }
        return mention.node.field()->type == ValueType::Bytes &&
               enclosing(mention.node, "tensorflow.CollectionDef") && nameNode(mention, MentionRole::Opaque);
    }

    /// Built-in ops are named in camel case, and functions hardly ever are.
    bool isLikelyUse(const Mention& mention) const override {
        return mention.name.find('_') != std::string::npos;
    }

    Node modelOf(const Node& node) const override {
        for (const std::string_view type : {tfMetaGraphType, tfGraphType})
            if (Node model = enclosing(node, type))
                return model;
        const Node function = enclosing(node, tfFunctionType);
        return function && function.isElement() ? function.parent().parent() : function;
    }

    std::vector<Node> definitionsIn(const Node& message) const override {
        const std::string_view type = typeNameOf(message);
        if (type == tfNodeType)
            return {message.child("name")};
        return {type == tfFunctionType ? message.child("signature").child("name") : Node()};
    }

    Link ownerOf(const Mention& mention) const override {
        if (const Node node = enclosing(mention.node, tfNodeType))
            return linkTo(node, shortText(node.child("name")), shortText(node.child("op")));
        if (fieldInTf(mention.node) == "OpDef.ArgDef.name")
            return linkTo(mention.node.parent(), shortText(mention.node), QObject::tr("argument"));
        if (const Node function = enclosing(mention.node, tfFunctionType)) {
            const std::string result = keyOf(mention.node);
            return result.empty() ? linkTo(function, shortText(function.child("signature").child("name")),
                                           QObject::tr("function"))
                                  : linkTo(mention.node, shortText(result), QObject::tr("result"));
        }
        if (const Node signature = enclosing(mention.node, "tensorflow.SignatureDef")) {
            const Node tensor = enclosing(mention.node, "tensorflow.TensorInfo");
            return linkTo(tensor, shortText(keyOf(tensor)),
                          QObject::tr("signature %1").arg(shortText(keyOf(signature))));
        }
        if (const Node collection = enclosing(mention.node, "tensorflow.CollectionDef"))
            return linkTo(mention.node, QObject::tr("collection %1").arg(shortText(keyOf(collection))));
        return linkTo(mention.node, QString::fromStdString(mention.node.parent().typeName()));
    }

    Status checkName(std::string_view scope, std::string_view name) const override {
        const auto canStart = [](char c) {
            return c == '.' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
        };
        const auto canFollow = [&](char c) {
            return canStart(c) || c == '_' || c == '/' || c == '>' || c == '-';
        };
        if (scope == "functions")
            return !name.empty() && name.find_first_of(" \t\n\v\f\r:^") == name.npos
                       ? Status()
                       : Error::invalid(QObject::tr("a function's name has no spaces or colons."));
        if (name.empty() || !canStart(name.front()) || !std::ranges::all_of(name, canFollow))
            return Error::invalid(
                QObject::tr("TensorFlow takes letters, digits and _ . / - in a name, which starts "
                            "with a letter, a digit or a dot."));
        return {};
    }
};

} // namespace

std::shared_ptr<const Lens> makeTfNamesLens() {
    return std::make_shared<const TfNamesLens>();
}

} // namespace pg
