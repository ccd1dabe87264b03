#include "proto/schema/identifying_field.h"

namespace pg {
namespace {

bool canIdentify(const FieldType& field) {
    return !field.isRepeated && !field.message && !field.enumeration && !isFloating(field.type) &&
           field.type != ValueType::Bool;
}

const FieldType* plainIdentifier(const MessageType& type) {
    for (const char* name : {"name", "id", "key", "uuid", "path", "tag"}) {
        if (const FieldType* field = type.byName(name); field && canIdentify(*field))
            return field;
    }
    return nullptr;
}

/// Such as `tensor_name`, but only as the first field: later ones mostly refer to something else.
bool isQualifiedIdentifier(const FieldType& field) {
    return canIdentify(field) && field.type == ValueType::String &&
           (field.name.ends_with("_name") || field.name.ends_with("_id") || field.name.ends_with("_path"));
}

} // namespace

std::vector<std::string> identifyingField(const MessageType& type) {
    if (const FieldType* field = plainIdentifier(type))
        return {field->name};
    if (type.fields().empty())
        return {};
    const FieldType& first = type.fields().front();
    if (isQualifiedIdentifier(first))
        return {first.name};
    const bool isHeader = first.message && !first.isRepeated && !first.isInOneof;
    if (const FieldType* inner = isHeader ? plainIdentifier(*first.message) : nullptr)
        return {first.name, inner->name};
    return {};
}

} // namespace pg
