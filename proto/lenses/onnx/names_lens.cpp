#include "proto/lenses/support/names_lens.h"

#include "proto/lenses/onnx/types.h"
#include "proto/lenses/support/nodes.h"

namespace pg {
namespace {

constexpr std::string_view onnxNodeType = "onnx.NodeProto";

/// What a string is, by its own field and, where that does not tell, by the field of its message.
std::optional<Mention::Role> onnxRoleOf(const Node& string) {
    using enum Mention::Role;
    static const std::map<std::string, Mention::Role, std::less<>> roles = {
        {"onnx.NodeProto.output", Definition},
        {"onnx.NodeProto.input", Use},
        {"onnx.FunctionProto.input", Definition},
        {"onnx.FunctionProto.output", Export},
        {"onnx.TensorAnnotation.tensor_name", Use},
        {"onnx.ShardingSpecProto.tensor_name", Use},
        {"onnx.GraphProto.input name", Definition},
        {"onnx.GraphProto.initializer name", Definition},
        {"onnx.GraphProto.output name", Export},
        {"onnx.GraphProto.value_info name", Export},
        {"onnx.FunctionProto.value_info name", Export},
        {"onnx.TensorAnnotation.quant_parameter_tensor_names value", Use},
        {"onnx.TrainingInfoProto.initialization_binding key", Use},
        {"onnx.TrainingInfoProto.initialization_binding value", Use},
        {"onnx.TrainingInfoProto.update_binding key", Use},
        {"onnx.TrainingInfoProto.update_binding value", Use},
    };
    const Node owner = string.parent();
    if (fieldNameOf(parentOf(owner)) == "onnx.GraphProto.sparse_initializer" && owner.name() == "values")
        return string.name() == "name" ? std::optional(Definition) : std::nullopt;
    auto found = roles.find(fieldNameOf(string));
    if (found == roles.end())
        found = roles.find(std::string(fieldNameOf(owner)) + ' ' + string.name());
    return found == roles.end() ? std::nullopt : std::optional(found->second);
}

/// A graph sees the values of the graphs around it, and a training graph those of the model's.
std::vector<std::string> onnxScopesOf(const Node& string) {
    std::vector<std::string> scopes;
    for (Node around = string.parent(); around; around = around.parent()) {
        const std::string_view type = typeNameOf(around);
        if (type == "onnx.GraphProto" || type == "onnx.FunctionProto")
            scopes.push_back(around.path());
        if (type != "onnx.TrainingInfoProto" || !around.isElement())
            continue;
        const bool isFirstValue =
            string.name() == "value" && string.parent().name() == "initialization_binding";
        if (scopes.empty())
            scopes.push_back(around.child(isFirstValue ? "initialization" : "algorithm").path());
        if (const Node main = around.parent().parent().child("graph");
            main && !scopes.back().ends_with("initialization"))
            scopes.push_back(main.path());
    }
    return scopes;
}

/// A node calls the model's own function of the same name, domain and overload.
bool classifyOnnxFunctionName(Mention& mention) {
    const std::string_view field = fieldNameOf(mention.node);
    if (field != "onnx.FunctionProto.name" && field != "onnx.NodeProto.op_type")
        return false;
    const Node owner = mention.node.parent();
    mention.role = field.ends_with("name") ? Mention::Role::Definition : Mention::Role::MayUse;
    mention.scopes = {"functions in " + owner.child("domain").string() + ':' +
                      owner.child("overload").string()};
    return true;
}

class OnnxNamesLens final : public NamesLens {
public:
    OnnxNamesLens()
        : NamesLens({onnxNodeType, "onnx.TensorProto", [](std::string_view name) { return name; }}) {}

    std::vector<std::string> watchedFields() const override {
        return {"onnx.NodeProto.output",   "onnx.NodeProto.input",     "onnx.ValueInfoProto.name",
                "onnx.TensorProto.name",   "onnx.FunctionProto.input", "onnx.FunctionProto.output",
                "onnx.FunctionProto.name", "onnx.NodeProto.op_type"};
    }

protected:
    bool classify(Mention& mention) const override {
        const bool isOurs = !mention.isKey && fieldNameOf(mention.node).starts_with("onnx.");
        const std::optional<Mention::Role> role = isOurs ? onnxRoleOf(mention.node) : std::nullopt;
        if (!role)
            return isOurs && classifyOnnxFunctionName(mention);
        mention.role = *role;
        mention.scopes = onnxScopesOf(mention.node);
        return true;
    }

    bool isLikelyUse(const Mention& mention) const override {
        return !mention.node.parent().child("domain").string().empty() &&
               modelOf(mention.node).child("functions").isPresent();
    }

    Node modelOf(const Node& node) const override {
        Node model;
        for (Node around = node; around; around = around.parent())
            if (typeNameOf(around).starts_with("onnx."))
                model = around;
        return model;
    }

    std::vector<Node> definitionsIn(const Node& message) const override {
        constexpr Count mostOutputs = 1000;
        if (typeNameOf(message) == "onnx.FunctionProto")
            return {message.child("name")};
        return typeNameOf(message) == onnxNodeType ? elementsOf(message.child("output"), mostOutputs)
                                                   : std::vector<Node>();
    }

    Link ownerOf(const Mention& mention) const override {
        const Node owner = mention.node.isElement() ? mention.node.parent().parent() : mention.node.parent();
        if (typeNameOf(owner) == onnxNodeType)
            return linkTo(owner, onnxNodeLabel(owner), shortText(owner.child("op_type")));
        if (fieldNameOf(mention.node) == "onnx.FunctionProto.name")
            return linkTo(owner, shortText(mention.node), QObject::tr("function"));
        const Node place = mention.node.isElement() ? mention.node : owner;
        const QString kind = QString::fromStdString(place.name());
        if (typeNameOf(owner) == "onnx.TensorProto")
            return linkTo(owner, shortText(mention.node), describeOnnxTensor(owner));
        return kind == "input" || kind == "output" ? linkTo(place, shortText(mention.node), kind)
                                                   : linkTo(place, kind);
    }

    Status checkName(std::string_view /*scope*/, std::string_view name) const override {
        return name.empty()
                   ? Status(Error::invalid(QObject::tr("an empty name stands for a value that is left out.")))
                   : Status();
    }
};

} // namespace

std::shared_ptr<const Lens> makeOnnxNamesLens() {
    return std::make_shared<const OnnxNamesLens>();
}

} // namespace pg
