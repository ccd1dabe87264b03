#include "proto/document/edit/create.h"

#include "proto/schema/literal.h"

namespace pg {
namespace {

std::optional<Value> carriedOver(const Node& old, const FieldType& field) {
    if (old.kind() != Node::Kind::Scalar || !old.isPresent() || field.message ||
        isNumeric(old.valueType().type) != isNumeric(field.type))
        return std::nullopt;
    const Result<Value> value = old.value();
    if (!value)
        return std::nullopt;
    const Result<Value> carried =
        parseValue(field, isNumeric(field.type) ? formatValue(old.valueType(), *value) : value->bytes);
    return carried && validate(field, *carried) ? std::optional(*carried) : std::nullopt;
}

} // namespace

Result<Node> createElement(Edit& edit, const Node& list, Count index) {
    Node element = list.newElement(index);
    if (list.kind() == Node::Kind::Map) {
        Value wanted = list.field()->message->keyField().defaultValue();
        if (isStringOrBytes(wanted.type))
            wanted.bytes = "new_key";
        const Result<Node> entry = edit.newEntry(list, wanted);
        PG_TRY(entry);
        element = *entry;
    }
    PG_TRY(edit.create(element));
    return element;
}

Result<Node> createField(Edit& edit, const Node& field) {
    if (field.field()->isRepeated)
        return createElement(edit, field, field.count());
    PG_TRY(edit.create(field));
    return field;
}

Result<Node> createUndeclaredField(Edit& edit, const Node& message, std::string_view name, ValueType type) {
    const Node twin = message.child(name);
    Node field = message.newField(name);
    if (twin && twin.isPresent())
        field = twin.kind() == Node::Kind::List ? twin.newElement(twin.count()) : twin.newOccurrence();
    PG_TRY(type == ValueType::Message ? edit.create(field.asMessage()) : edit.set(field, {type}));
    return field;
}

Result<Node> switchMember(Edit& edit, const Node& member, const FieldType& other) {
    const Node fresh = member.parent().child(other);
    const std::optional<Value> value = carriedOver(member, other);
    PG_TRY(value ? edit.set(fresh, *value) : edit.create(fresh));
    return fresh;
}

} // namespace pg
