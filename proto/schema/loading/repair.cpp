#include "proto/schema/loading/repair.h"

#include "proto/schema/builtin.h"

#include <set>

namespace pg {
namespace {

using MessageProtos = pb::RepeatedPtrField<pb::DescriptorProto>;

/// Calls `visit(message, fullName)` at any depth. Names start with a dot, as references do.
template <typename Visit>
void forEachMessageProto(const MessageProtos& messages, const std::string& scope, const Visit& visit) {
    for (const pb::DescriptorProto& message : messages) {
        const std::string name = scope + '.' + message.name();
        visit(message, name);
        forEachMessageProto(message.nested_type(), name, visit);
    }
}

std::string scopeOfFile(const pb::FileDescriptorProto& file) {
    return file.package().empty() ? "" : '.' + file.package();
}

bool startsAboveZero(const pb::EnumDescriptorProto& enumeration) {
    return enumeration.value_size() > 0 && enumeration.value(0).number() != 0;
}

bool needsProto2(const pb::FieldDescriptorProto& field) {
    return field.label() == pb::FieldDescriptorProto::LABEL_REQUIRED || field.has_default_value() ||
           field.type() == pb::FieldDescriptorProto::TYPE_GROUP;
}

std::set<std::string> typesDefinedBy(const pb::FileDescriptorProto& file) {
    std::set<std::string> names;
    for (const pb::EnumDescriptorProto& enumeration : file.enum_type())
        names.insert(scopeOfFile(file) + '.' + enumeration.name());
    forEachMessageProto(file.message_type(), scopeOfFile(file),
                        [&](const auto& message, const std::string& name) {
                            names.insert(name);
                            for (const pb::EnumDescriptorProto& enumeration : message.enum_type())
                                names.insert(name + '.' + enumeration.name());
                        });
    return names;
}

std::set<std::string> foreignTypesUsedBy(const pb::FileDescriptorProto& file) {
    std::set<std::string> names;
    const auto addFields = [&](const auto& fields) {
        for (const pb::FieldDescriptorProto& field : fields)
            names.insert({field.type_name(), field.extendee()});
    };
    addFields(file.extension());
    forEachMessageProto(file.message_type(), "", [&](const auto& message, const std::string&) {
        addFields(message.field());
        addFields(message.extension());
    });
    for (const pb::ServiceDescriptorProto& service : file.service()) {
        for (const pb::MethodDescriptorProto& method : service.method())
            names.insert({method.input_type(), method.output_type()});
    }
    const std::set<std::string> own = typesDefinedBy(file);
    std::erase_if(names,
                  [&](const std::string& name) { return !name.starts_with('.') || own.contains(name); });
    return names;
}

std::map<std::string, std::string> fileNamesByType(const SchemaFiles& files) {
    std::map<std::string, std::string> fileNames;
    for (const std::unique_ptr<SchemaFile>& file : files) {
        for (const std::string& type : typesDefinedBy(file->proto))
            fileNames.emplace(type, file->proto.name());
    }
    return fileNames;
}

bool isProtobufsOwn(const SchemaFile& file) {
    return file.proto.name().starts_with("google/protobuf/") &&
           builtinSchemas()->descriptors().FindFileByName(file.proto.name());
}

/// The same file has different import paths in different builds.
std::string identityOf(const SchemaFile& file) {
    return file.proto.package() + ' ' + file.proto.name().substr(file.proto.name().rfind('/') + 1);
}

} // namespace

void guessSyntax(pb::FileDescriptorProto& file) {
    bool isProto2 = std::ranges::any_of(file.enum_type(), startsAboveZero);
    forEachMessageProto(file.message_type(), "", [&](const pb::DescriptorProto& message, const std::string&) {
        isProto2 = isProto2 || message.extension_range_size() > 0 ||
                   std::ranges::any_of(message.field(), needsProto2) ||
                   std::ranges::any_of(message.enum_type(), startsAboveZero);
    });
    if (const pb::FileDescriptor* builtin = builtinSchemas()->descriptors().FindFileByName(file.name())) {
        pb::FileDescriptorProto twin;
        builtin->CopyTo(&twin);
        isProto2 = isProto2 || twin.syntax() != "proto3";
    }
    if (!isProto2)
        file.set_syntax("proto3");
}

void restoreImports(SchemaFiles& files) {
    std::map<std::string, std::string> fileNames;
    for (const std::unique_ptr<SchemaFile>& file : files) {
        if (file->rank == SchemaFile::Rank::Source || file->proto.dependency_size() > 0)
            continue;
        std::set<std::string> imports;
        for (const std::string& type : foreignTypesUsedBy(file->proto)) {
            if (fileNames.empty())
                fileNames = fileNamesByType(files);
            if (const auto found = fileNames.find(type); found != fileNames.end())
                imports.insert(found->second);
            else if (const auto* builtin =
                         builtinSchemas()->descriptors().FindFileContainingSymbol(type.substr(1)))
                imports.emplace(builtin->name());
        }
        imports.erase(file->proto.name());
        for (const std::string& name : imports)
            file->proto.add_dependency(name);
    }
}

void demoteCopies(SchemaFiles& files) {
    std::ranges::stable_sort(files, {}, &SchemaFile::rank);
    std::set<std::string> seen;
    std::erase_if(files, [&](const std::unique_ptr<SchemaFile>& file) {
        return file->rank != SchemaFile::Rank::Source &&
               !seen.insert(file->proto.SerializePartialAsString()).second;
    });

    const bool hasOthers =
        !std::ranges::all_of(files, [](const auto& file) { return isProtobufsOwn(*file); });
    std::map<std::string, SchemaFile::Rank> bestRanks;
    for (const std::unique_ptr<SchemaFile>& file : files) {
        if (file->isBroken)
            continue;
        const SchemaFile::Rank best = bestRanks.emplace(identityOf(*file), file->rank).first->second;
        file->isOnlyImported = file->rank != best || (hasOthers && isProtobufsOwn(*file));
    }
}

} // namespace pg
