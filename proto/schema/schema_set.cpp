#include "proto/schema/schema_set.h"

#include "proto/schema/builtin.h"

#include <QStringList>

#include <algorithm>

namespace pg {

SchemaSet::SchemaSet(std::vector<SchemaPoolPtr> pools) : m_pools(std::move(pools)) {
    for (const SchemaPoolPtr& pool : m_pools) {
        for (const pb::FieldDescriptor* extension : pool->extensions())
            m_extensions[extension->containing_type()->full_name()].push_back(extension);
    }
}

SchemaSetPtr SchemaSet::builtin() {
    static const SchemaSetPtr schemas = withBuiltin({});
    return schemas;
}

SchemaSetPtr SchemaSet::withBuiltin(std::vector<SchemaPoolPtr> userPools) {
    userPools.push_back(builtinSchemas());
    return std::make_shared<const SchemaSet>(std::move(userPools));
}

const SchemaPool* SchemaSet::poolOf(const pb::Descriptor& descriptor) const {
    const auto found = std::ranges::find_if(m_pools, [&](const SchemaPoolPtr& pool) {
        return std::ranges::find(pool->files(), descriptor.file()) != pool->files().end();
    });
    return found == m_pools.end() ? nullptr : found->get();
}

std::span<const pb::FieldDescriptor* const> SchemaSet::extensionsOf(const pb::Descriptor& descriptor) const {
    const auto found = m_extensions.find(descriptor.full_name());
    if (found == m_extensions.end())
        return {};
    return found->second;
}

const MessageType& SchemaSet::type(const pb::Descriptor& descriptor) const {
    const std::scoped_lock lock(m_mutex);
    std::vector<MessageType*> unfilled;
    const auto typeOf = [&](const pb::Descriptor& message) {
        const auto [entry, isNew] = m_types.try_emplace(&message, message, *this);
        if (isNew)
            unfilled.push_back(&entry->second);
        return &entry->second;
    };
    const auto add = [&](MessageType& owner, const pb::FieldDescriptor& field) {
        owner.add(field).message = field.message_type() ? typeOf(*field.message_type()) : nullptr;
    };

    const MessageType* wanted = typeOf(descriptor);
    while (!unfilled.empty()) {
        MessageType& type = *unfilled.back();
        unfilled.pop_back();
        for (int i = 0; i < type.descriptor().field_count(); ++i)
            add(type, *type.descriptor().field(i));
        for (const pb::FieldDescriptor* extension : extensionsOf(type.descriptor())) {
            if (type.descriptor().IsExtensionNumber(extension->number()) &&
                !type.byNumber(extension->number()))
                add(type, *extension);
        }
    }
    return *wanted;
}

const MessageType* SchemaSet::find(std::string_view fullName) const {
    const std::string name(fullName);
    for (const SchemaPoolPtr& pool : m_pools) {
        if (const pb::Descriptor* descriptor = pool->descriptors().FindMessageTypeByName(name))
            return &type(*descriptor);
    }
    return nullptr;
}

Result<const MessageType*> SchemaSet::resolve(std::string_view name) const {
    if (name.starts_with('.'))
        name.remove_prefix(1);
    if (const MessageType* exact = find(name))
        return exact;
    const std::string ending = '.' + std::string(name);
    QStringList matches;
    for (const SchemaPoolPtr& pool : m_pools) {
        for (const pb::Descriptor* message : pool->messages()) {
            if (message->full_name().ends_with(ending))
                matches << QString::fromStdString(std::string(message->full_name()));
        }
    }
    matches.removeDuplicates();
    if (matches.size() == 1)
        return find(matches.front().toStdString());
    const QString typed = QString::fromStdString(std::string(name));
    if (matches.empty())
        return Error{
            Error::Kind::NotFound,
            QObject::tr("No message type is called %1. Check the name, or load the schema that defines it.")
                .arg(typed)};
    return Error::invalid(
        QObject::tr("Several types are called %1. Use a full name: %2.").arg(typed, matches.join(", ")));
}

} // namespace pg
