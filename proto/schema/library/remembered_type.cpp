#include "proto/schema/library/remembered_type.h"

namespace pg {
namespace {

QString originKeyOf(const SchemaPool& pool) {
    return pool.origin().isEmpty() ? QStringLiteral("built-in") : pool.origin();
}

} // namespace

RememberedType RememberedType::of(const MessageType* type, const SchemaSet& schemas) {
    if (!type)
        return {};
    RememberedType choice{.typeName = QString::fromStdString(type->fullName())};
    if (const SchemaPool* pool = schemas.poolOf(type->descriptor());
        pool && schemas.find(type->fullName()) != type)
        choice.origin = originKeyOf(*pool);
    return choice;
}

const MessageType* RememberedType::findIn(const SchemaSet& schemas) const {
    const std::string name = typeName.toStdString();
    for (const SchemaPoolPtr& pool : schemas.pools()) {
        if (originKeyOf(*pool) != origin)
            continue;
        if (const pb::Descriptor* descriptor = pool->descriptors().FindMessageTypeByName(name))
            return &schemas.type(*descriptor);
    }
    return schemas.find(name);
}

} // namespace pg
