#include "proto/schema/loading/api_golden.h"

#include "proto/schema/builtin.h"
#include "proto/schema/loading/repair.h"
#include "proto/schema/loading/text_errors.h"

#include <google/protobuf/dynamic_message.h>

namespace pg {
namespace {

const pb::Message& childOf(const pb::Message& message, const char* name, pb::MessageFactory& factory) {
    return message.GetReflection()->GetMessage(message, message.GetDescriptor()->FindFieldByName(name),
                                               &factory);
}

/// A reference to one of the message's own nested types spells the scope out. Otherwise the API name is all
/// there is.
std::string scopeOfGolden(const ApiGolden& golden) {
    const auto refersTo = [&](const std::string& typeName, const std::string& nested) {
        return typeName.starts_with('.') && typeName.ends_with('.' + golden.message.name() + '.' + nested);
    };
    for (const pb::FieldDescriptorProto& field : golden.message.field()) {
        const std::string& type = field.type_name();
        const auto isIt = [&](const auto& nested) { return refersTo(type, nested.name()); };
        if (std::ranges::any_of(golden.message.nested_type(), isIt) ||
            std::ranges::any_of(golden.message.enum_type(), isIt))
            return QString::fromStdString(type).section('.', 1, -3).toStdString();
    }
    return QString::fromStdString(golden.apiName).section('.', 0, -2).toStdString();
}

/// Python exports messages from submodules that their package lacks, so inner parts of the scope may be
/// dropped.
const pb::Descriptor* builtinTwinOf(const ApiGolden& golden, const std::string& scope) {
    for (QStringList parts = QString::fromStdString(scope).split('.'); !parts.isEmpty();) {
        const std::string name = parts.join('.').toStdString() + '.' + golden.message.name();
        if (const pb::Descriptor* twin = builtinSchemas()->descriptors().FindMessageTypeByName(name))
            return twin;
        parts.removeAt(parts.size() > 1 ? 1 : 0);
    }
    return nullptr;
}

/// Null when a golden that was grafted earlier has removed it.
pb::DescriptorProto* placeOf(const pb::Descriptor& twin, pb::FileDescriptorProto& file) {
    pb::DescriptorProto* parent = twin.containing_type() ? placeOf(*twin.containing_type(), file) : nullptr;
    if (twin.containing_type() && !parent)
        return nullptr;
    auto& siblings = parent ? *parent->mutable_nested_type() : *file.mutable_message_type();
    const auto found = std::find_if(siblings.begin(), siblings.end(),
                                    [&](const auto& m) { return m.name() == twin.name(); });
    return found == siblings.end() ? nullptr : &*found;
}

pb::FileDescriptorProto fileOfItsOwn(const ApiGolden& golden, const std::string& scope) {
    pb::FileDescriptorProto file;
    file.set_name((scope.empty() ? "" : scope + '.') + golden.message.name() + ".proto");
    if (!scope.empty())
        file.set_package(scope);
    *file.add_message_type() = golden.message;
    guessSyntax(file);
    return file;
}

} // namespace

Result<ApiGolden> readApiGolden(std::string_view text, const QString& path) {
    const pb::Descriptor* type =
        builtinSchemas()->descriptors().FindMessageTypeByName("third_party.tensorflow.tools.api.TFAPIObject");
    pb::DynamicMessageFactory factory;
    const std::unique_ptr<pb::Message> object(factory.GetPrototype(type)->New());
    PG_TRY(parseSchemaText(asUtf8(text), path, *object));

    ApiGolden golden{path, object->GetReflection()->GetString(*object, type->FindFieldByName("path"))};
    const pb::Message& descriptor = childOf(childOf(*object, "tf_proto", factory), "descriptor", factory);
    if (!golden.message.ParseFromString(descriptor.SerializeAsString()) || golden.message.name().empty())
        return Error{Error::Kind::NotFound,
                     QObject::tr("This API golden file describes no protobuf message."),
                     {path}};
    return golden;
}

Findings filesOfGoldens(const std::vector<ApiGolden>& goldens) {
    Findings findings;
    std::map<const pb::FileDescriptor*, SchemaFile*> copies;
    for (const ApiGolden& golden : goldens) {
        const std::string scope = scopeOfGolden(golden);
        const pb::Descriptor* twin = builtinTwinOf(golden, scope);
        if (!twin) {
            findings.add(fileOfItsOwn(golden, scope), golden.path, SchemaFile::Rank::Code);
            continue;
        }
        SchemaFile*& copy = copies[twin->file()];
        if (!copy) {
            findings.add({}, golden.path, SchemaFile::Rank::Code);
            copy = findings.files.back().get();
            twin->file()->CopyTo(&copy->proto);
            copy->proto.clear_dependency(); // restoreImports() finds those that this version needs.
            copy->proto.clear_public_dependency();
        }
        if (pb::DescriptorProto* place = placeOf(*twin, copy->proto))
            *place = golden.message;
    }
    return findings;
}

} // namespace pg
