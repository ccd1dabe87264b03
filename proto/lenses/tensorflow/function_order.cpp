#include "proto/lenses/tensorflow/function_order.h"

#include "proto/lenses/support/name_set.h"
#include "proto/lenses/support/nodes.h"

namespace pg {
namespace {

Status permuteElements(Edit& edit, const Node& list, const Permutation& order) {
    for (Count i = 0; i < std::ssize(order) && list.count() >= std::ssize(order); ++i)
        if (order[i] != i)
            PG_TRY(edit.assign(list.at(i), list.at(order[i])));
    return {};
}

/// The entries of a map by argument position get other keys. Edit::rename() would refuse a swap.
Status permuteKeys(Edit& edit, const Node& map, const Permutation& order) {
    for (const Node& value : elementsOf(map)) {
        const Count old = value.key().value_or(Value()).integer();
        const Count moved = std::ranges::find(order, old) - order.begin();
        if (moved < std::ssize(order) && moved != old)
            PG_TRY(edit.set(value.entry().child("key"), Value::ofInteger(ValueType::Uint32, moved)));
    }
    return {};
}

std::string unusedFunctionName(const Node& function) {
    NameSet taken;
    for (const Node& other : elementsOf(function.parent()))
        taken.insert(other.child("signature").child("name").string());
    std::string name = function.child("signature").child("name").string();
    do
        name += "_reordered";
    while (taken.contains(name));
    return name;
}

} // namespace

Status changeWrapper(Edit& edit, const Node& function, const WrapperChanges& changes) {
    const Node attributes = function.child("arg_attr");
    for (const auto& [position, name] : changes.inputNames) {
        const Node argument = attributes.find(Value::ofInteger(ValueType::Uint32, position));
        if (const Node label = valueAt(argument.child("attr"), "_user_specified_name").child("s");
            label.isPresent())
            PG_TRY(setString(edit, label, name));
    }
    const Node shapes = valueAt(function.child("attr"), "_input_shapes").child("list").child("shape");
    PG_TRY(permuteElements(edit, shapes, changes.inputs));
    PG_TRY(permuteKeys(edit, attributes, changes.inputs));
    PG_TRY(permuteKeys(edit, function.child("resource_arg_unique_id"), changes.inputs));
    PG_TRY(permuteElements(edit, function.child("signature").child("input_arg"), changes.inputs));
    return permuteElements(edit, function.child("signature").child("output_arg"), changes.outputs);
}

Result<std::string> addChangedWrapper(Edit& edit, const Node& function, const WrapperChanges& changes) {
    // The copy is edited as a document of its own, with no lens to take its new name for a rename.
    const auto meaning = std::make_shared<const Interpretation>(
        Interpretation{function.interpretation()->schemas, function.messageType(), nullptr, {}});
    const Node copy = Node::root(Snapshot(function.bytes(), function.syntax()), meaning);
    std::string name = unusedFunctionName(function);
    Edit copyEdit(copy);
    PG_TRY(setString(copyEdit, copy.child("signature").child("name"), name));
    PG_TRY(changeWrapper(copyEdit, copy, changes));
    const Result<Revision> changed = copyEdit.commit();
    PG_TRY(changed);
    PG_TRY(edit.assign(function.parent().newElement(function.index() + 1),
                       Node::root(changed->snapshot, meaning)));
    return name;
}

} // namespace pg
