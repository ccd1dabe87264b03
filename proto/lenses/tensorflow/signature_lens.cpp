#include "proto/document/lens.h"
#include "proto/document/lens/companions.h"
#include "proto/lenses/support/mentions.h"
#include "proto/lenses/support/nodes.h"
#include "proto/lenses/tensorflow/function_order.h"
#include "proto/syntax/text_literal.h"

#include <numeric>
#include <set>

namespace pg {
namespace {

using KeyRenames = std::map<std::string, std::string>;

Error unsafeRename(const QString& reason) {
    return Error::refused(
        QObject::tr("The model might compute something else after this rename: %1").arg(reason));
}

Node childObjectReference(const Node& object, std::string_view name) {
    for (const Node& reference : elementsOf(object.child("children")))
        if (reference.child("local_name").string() == name)
            return reference;
    return {};
}

/// Where TensorFlow 2 lists a signature a second time; null in a TensorFlow 1 model.
Node signatureReference(const Node& model, std::string_view name) {
    const Node objects = model.child("object_graph_def").child("nodes");
    const Node signatures = childObjectReference(objects.at(0), "signatures");
    return signatures ? childObjectReference(objects.at(signatures.child("node_id").integer()), name)
                      : Node();
}

Status checkIsNotInternal(const std::string& signature) {
    if (signature.starts_with("__saved_model_"))
        return unsafeRename(
            QObject::tr("TensorFlow runs the __saved_model_ signatures by name when it loads a model."));
    return {};
}

Status renameSignature(Edit& edit, const Node& signature, const std::string& name) {
    const Node model = enclosing(signature, "tensorflow.MetaGraphDef");
    PG_TRY(checkIsNotInternal(keyOf(signature)));
    PG_TRY(checkIsNotInternal(name));
    const Node reference = signatureReference(model, keyOf(signature));
    if (reference && (name.empty() || signatureReference(model, name)))
        return unsafeRename(
            QObject::tr("the name is empty, or object_graph_def has a signature of that name."));
    return setString(edit, reference.child("local_name"), name);
}

/// Python turns the inputs of a signature into keyword arguments.
bool isPythonArgument(const std::string& name) {
    static const NameSet keywords = {
        "False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
        "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
        "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
        "or",    "pass",     "raise", "return", "self", "try",    "while",  "with",     "yield"};
    return isIdentifier(name) && !name.starts_with('_') && !keywords.contains(name);
}

/// Carries renamed inputs and outputs over to the object graph. It binds them to its function by sorted key,
/// so a rename that changes their order needs a function that takes or gives them in the new one.
class SignatureKeyRenamer {
public:
    SignatureKeyRenamer(Edit& edit, const Node& signature)
        : m_edit(edit), m_signature(signature), m_model(enclosing(signature, "tensorflow.MetaGraphDef")),
          m_objectGraph(m_model.child("object_graph_def")),
          m_reference(signatureReference(m_model, keyOf(signature))) {}

    Status rename(const KeyRenames& inputs, const KeyRenames& outputs) {
        PG_TRY(renameEntries(m_signature.child("defaults"), inputs));
        if (!m_reference)
            return {};
        PG_TRY(findFunction());
        WrapperChanges changes;
        if (!inputs.empty())
            PG_TRY(renameInputs(inputs, changes));
        if (!outputs.empty())
            PG_TRY(renameOutputs(outputs, changes));
        // The graph calls the function by position too, and must go on getting the old order.
        if (m_callers == 0 || (changes.inputs.empty() && changes.outputs.empty()))
            return changeWrapper(m_edit, m_function, changes);
        const Result<std::string> name = addChangedWrapper(m_edit, m_function, changes);
        PG_TRY(name);
        m_edit.remark(
            QObject::tr("TensorFlow binds these keys in alphabetical order, which has changed. So that each "
                        "keeps its tensor, the signature now calls a reordered copy of its function."));
        PG_TRY(m_edit.rename(m_concrete, Value::ofString(*name)));
        return setString(m_edit, m_bare.child("concrete_function_name"), *name);
    }

private:
    Status findFunction() {
        const Count id = m_reference.child("node_id").integer();
        m_bare = m_objectGraph.child("nodes").at(id).child("bare_concrete_function");
        const std::string name = m_bare.child("concrete_function_name").string();
        m_concrete = valueAt(m_objectGraph.child("concrete_functions"), name);
        Count owners = 0;
        NameFilter names(1);
        names.add(name);
        const auto read = [&](const Node& node, bool isKey) {
            const bool isBytes = node.field()->type == ValueType::Bytes;
            const bool isThere =
                !isKey && (isBytes ? names.mayOccurIn(node.string()) : node.string() == name);
            return isThere ? std::optional(Mention{node}) : std::nullopt;
        };
        const auto note = [&](const Mention& mention) {
            const Node& node = mention.node;
            if (fieldNameOf(node.parent()) == "tensorflow.FunctionDef.signature")
                m_function = node.parent().parent();
            else
                ++(enclosing(node, "tensorflow.SavedObjectGraph") ? owners : m_callers);
        };
        PG_TRY(searchNames(
            m_model, {names, [](std::string_view text) { return text; }, "tensorflow.TensorProto", read},
            note, Progress::unwatched()));
        if (!m_concrete.isPresent() || !m_function)
            return unsafeRename(QObject::tr("the signature's function is missing from the model."));
        const auto isSameObject = [&](const Node& other) { return other.child("node_id").integer() == id; };
        if (owners != 1 || std::ranges::count_if(elementsOf(m_reference.parent()), isSameObject) != 1)
            return unsafeRename(QObject::tr("its function also serves another signature or object."));
        return {};
    }

    Status renameEntries(const Node& map, const KeyRenames& renames) {
        for (const auto& [from, to] : renames) {
            const Node value = valueAt(map, from);
            if (!value.isPresent())
                continue;
            PG_TRY(m_edit.rename(value, Value::ofString(to)));
            if (const Node name = value.child("tensor_spec_value").child("name"); name.string() == from)
                PG_TRY(setString(m_edit, name, to));
        }
        return {};
    }

    /// The keys of a dictionary of plain tensors, in the order in which they bind.
    static Result<std::vector<std::string>> boundKeys(const Node& dictionary, const KeyRenames& renames) {
        std::set<std::string> keys;
        for (const Node& value : elementsOf(dictionary)) {
            if (!value.child("tensor_spec_value").isPresent())
                return unsafeRename(
                    QObject::tr("“%1” is made of several tensors.").arg(shortText(keyOf(value))));
            keys.insert(keyOf(value));
        }
        for (const auto& [from, to] : renames)
            if (!keys.contains(from) || keys.contains(to))
                return unsafeRename(
                    QObject::tr("object_graph_def lists other keys for this signature than signature_def."));
        return std::vector(keys.begin(), keys.end());
    }

    /// Renames the keys and sorts them again.
    static Permutation reorder(std::vector<std::string>& keys, const KeyRenames& renames) {
        for (std::string& key : keys)
            key = renames.contains(key) ? renames.at(key) : key;
        Permutation order(keys.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](Count position) -> const std::string& { return keys[position]; });
        std::ranges::sort(keys);
        return std::ranges::is_sorted(order) ? Permutation() : order;
    }

    Status renameOutputs(const KeyRenames& renames, WrapperChanges& changes) {
        const Node dictionary = m_concrete.child("output_signature").child("dict_value").child("fields");
        Result<std::vector<std::string>> keys = boundKeys(dictionary, renames);
        PG_TRY(keys);
        if (std::ssize(*keys) != m_function.child("signature").child("output_arg").count())
            return unsafeRename(
                QObject::tr("its function gives another number of results than it has outputs."));
        changes.outputs = reorder(*keys, renames);
        return renameEntries(dictionary, renames);
    }

    Status renameInputs(const KeyRenames& renames, WrapperChanges& changes) {
        const Node parts =
            m_concrete.child("canonicalized_input_signature").child("tuple_value").child("values");
        const Node dictionary = parts.at(1).child("dict_value").child("fields");
        Result<std::vector<std::string>> keys = boundKeys(dictionary, renames);
        PG_TRY(keys);
        if (std::ssize(*keys) != m_bare.child("argument_keywords").count())
            return unsafeRename(QObject::tr("its function also takes arguments by position."));
        for (const auto& [from, to] : renames) {
            if (!isPythonArgument(to))
                return Error::refused(
                    QObject::tr("“%1” cannot name an input: TensorFlow 2 needs a Python argument "
                                "name, of letters, digits and _.")
                        .arg(shortText(to)));
            changes.inputNames[std::ranges::find(*keys, from) - keys->begin()] = to;
        }
        changes.inputs = reorder(*keys, renames);
        for (Count i = 0; i < std::ssize(*keys); ++i)
            PG_TRY(setString(m_edit, m_bare.child("argument_keywords").at(i), (*keys)[i]));
        PG_TRY(renameInArgumentSpec(*keys, renames));
        return renameEntries(dictionary, renames);
    }

    Status renameInArgumentSpec(const std::vector<std::string>& keys, const KeyRenames& renames) {
        const Node spec = m_bare.child("function_spec").child("fullargspec");
        for (const Node& pair : elementsOf(spec.child("named_tuple_value").child("values"))) {
            const std::string part = pair.child("key").string();
            PG_TRY(renameEntries(pair.child("value").child("dict_value").child("fields"), renames));
            const Node names = pair.child("value").child("list_value").child("values");
            if (part != "kwonlyargs" && part != "args")
                continue;
            if (names.count() > 0 && (part == "args" || names.count() != std::ssize(keys)))
                return unsafeRename(QObject::tr("its function takes other arguments than its inputs."));
            for (Count i = 0; i < names.count(); ++i)
                PG_TRY(setString(m_edit, names.at(i).child("string_value"), keys[i]));
        }
        return {};
    }

    Edit& m_edit;
    Node m_signature;
    Node m_model;
    Node m_objectGraph;
    Node m_reference;
    Node m_bare;
    Node m_concrete;
    Node m_function;
    Count m_callers = 0;
};

/// Keeps the object graph of a TensorFlow 2 model in step with renames in signature_def.
class TfSignatureLens final : public Lens, public GatheringCompanionLens {
public:
    std::vector<std::string> subjects() const override { return {}; }
    std::vector<std::string> watchedFields() const override {
        return {"tensorflow.MetaGraphDef.signature_def"};
    }

    Status accompany(Edit& edit, std::span<const AskedChange> changes) const override {
        struct Renames {
            Node signature;
            KeyRenames inputs;
            KeyRenames outputs;
        };
        std::map<std::string, Renames> bySignature;
        for (const AskedChange& change : changes) {
            const Node& value = change.node;
            const std::string& key = change.value.bytes;
            if (change.kind != AskedChange::Kind::Rename || keyOf(value) == key)
                continue;
            const std::string_view map = fieldNameOf(value.parent());
            if (map == "tensorflow.MetaGraphDef.signature_def")
                PG_TRY(renameSignature(edit, value, key));
            if (map != "tensorflow.SignatureDef.inputs" && map != "tensorflow.SignatureDef.outputs")
                continue;
            const Node signature = value.parent().parent();
            Renames& renames = bySignature[signature.path()];
            renames.signature = signature;
            (map.ends_with("inputs") ? renames.inputs : renames.outputs)[keyOf(value)] = key;
            PG_TRY(checkIsNotInternal(keyOf(signature)));
        }
        for (const auto& [path, renames] : bySignature)
            PG_TRY(SignatureKeyRenamer(edit, renames.signature).rename(renames.inputs, renames.outputs));
        return {};
    }
};

} // namespace

std::shared_ptr<const Lens> makeTfSignatureLens() {
    return std::make_shared<const TfSignatureLens>();
}

} // namespace pg
