#include "proto/document/lens.h"
#include "proto/document/lens/companions.h"
#include "proto/lenses/support/nodes.h"

#include <set>

namespace pg {
namespace {

constexpr std::string_view collectionBytes = "tensorflow.CollectionDef.BytesList.value";
constexpr std::string_view variableType = "tensorflow.VariableDef";

/// From a value of a bytes_list, the CollectionDef.
Node collectionOf(const Node& value) {
    return parentOf(parentOf(parentOf(value)));
}

std::string_view typeInCollection(const std::string& key) {
    static const std::map<std::string, std::string_view> types = {
        {"variables", variableType},
        {"trainable_variables", variableType},
        {"local_variables", variableType},
        {"model_variables", variableType},
        {"moving_average_variables", variableType},
        {"metric_variables", variableType},
        {"global_step", variableType},
        {"cond_context", "tensorflow.CondContextDef"},
        {"while_context", "tensorflow.WhileContextDef"},
        {"savers", "tensorflow.SaverDef"},
        {"queue_runners", "tensorflow.QueueRunnerDef"},
    };
    const auto found = types.find(key);
    return found == types.end() ? std::string_view() : found->second;
}

/// The variables of every collection in a map of them, by their bytes.
std::multimap<std::string, Node> variablesByBytes(const Node& collections) {
    std::multimap<std::string, Node> variables;
    for (const Node& collection : elementsOf(collections)) {
        if (typeInCollection(keyOf(collection)) == variableType)
            for (const Node& value : elementsOf(collection.child("bytes_list").child("value")))
                variables.emplace(value.string(), value);
    }
    return variables;
}

/// The variable that a change is in or replaces. Adding, moving or removing one is neither.
Node changedVariable(const AskedChange& change) {
    Node value = change.node;
    while (value && !(fieldNameOf(value) == collectionBytes && value.isElement()))
        value = value.parent();
    if (!value.isPresent() || typeInCollection(keyOf(collectionOf(value))) != variableType)
        return {};
    const bool changesList =
        change.kind == AskedChange::Kind::Remove || change.kind == AskedChange::Kind::Arrange;
    return changesList && &value.data() == &change.node.data() ? Node() : value;
}

/// The place in `copy` that `node` has in `original`.
Node counterpart(const Node& node, const Node& original, const Node& copy) {
    if (&node.data() == &original.data())
        return copy;
    const Node around = counterpart(node.parent(), original, copy);
    if (node.isElement())
        return node.isPresent() ? around.at(node.index()) : around.newElement(node.index());
    if (node.isOverridden() || node.kind() == Node::Kind::Damage)
        return {};
    const Node named = around.child(node.name());
    return named || !around ? named : around.newField(node.name());
}

/// The copies of a variable in other collections. None when it has a twin beside it, since a duplicate that
/// is being edited is about to become another variable.
std::vector<Node> copiesOf(const Node& variable, const std::multimap<std::string, Node>& variables) {
    const std::string key = keyOf(collectionOf(variable));
    std::vector<Node> copies;
    const auto [first, last] = variables.equal_range(variable.string());
    for (auto copy = first; copy != last; ++copy) {
        if (keyOf(collectionOf(copy->second)) != key)
            copies.push_back(copy->second);
        else if (copy->second.index() != variable.index())
            return {};
    }
    return copies;
}

/// Opens collections by their keys. TensorFlow knows one variable in two collections by its identical bytes,
/// so a change to one copy is made to all.
class TfCollectionLens final : public Lens, public GatheringCompanionLens {
public:
    std::vector<std::string> subjects() const override { return {std::string(collectionBytes)}; }
    std::vector<std::string> watchedFields() const override { return subjects(); }

    std::string nestedType(const Node& bytes) const override {
        return std::string(typeInCollection(keyOf(collectionOf(bytes))));
    }

    Status accompany(Edit& edit, std::span<const AskedChange> changes) const override {
        std::set<std::string> asked;
        for (const AskedChange& change : changes)
            asked.insert(change.node.path());
        std::map<std::string, std::multimap<std::string, Node>> byModel;
        for (const AskedChange& change : changes) {
            const Node variable = changedVariable(change);
            const Node collections = parentOf(collectionOf(variable));
            if (!collections)
                continue;
            const auto [model, isNew] = byModel.try_emplace(collections.path());
            if (isNew)
                model->second = variablesByBytes(collections);
            for (const Node& copy : copiesOf(variable, model->second))
                if (const Node target = counterpart(change.node, variable, copy);
                    target && !asked.contains(target.path()))
                    PG_TRY(change.repeat(edit, target));
        }
        return {};
    }
};

} // namespace

std::shared_ptr<const Lens> makeTfCollectionLens() {
    return std::make_shared<const TfCollectionLens>();
}

} // namespace pg
