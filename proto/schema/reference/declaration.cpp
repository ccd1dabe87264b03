#include "proto/schema/reference/declaration.h"

#include "proto/schema/compat.h"
#include "proto/syntax/text_literal.h"

#include <QStringList>

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/text_format.h>

namespace pg {
namespace {

using FieldProto = pb::FieldDescriptorProto;

bool isProtoKeyword(const QString& word) {
    static const QStringList keywords =
        QStringLiteral(
            "message enum oneof option optional repeated required reserved extend extensions group map "
            "stream export local double float int32 int64 uint32 uint64 sint32 sint64 fixed32 fixed64 "
            "sfixed32 sfixed64 bool string bytes")
            .split(' ');
    return keywords.contains(word);
}

/// As protoc looks a name up: its first part in each enclosing scope, innermost first.
bool resolvesTo(const QStringList& name, const QStringList& fullName, QStringList scope,
                const pb::DescriptorPool& pool) {
    while (!pool.FindFileContainingSymbol((scope + name.first(1)).join('.').toStdString())) {
        if (scope.isEmpty())
            return false;
        scope.removeLast();
    }
    return scope + name == fullName;
}

std::string scopeOfField(const pb::FieldDescriptor& field) {
    const pb::Descriptor* scope = field.is_extension() ? field.extension_scope() : field.containing_type();
    return std::string(scope ? scope->full_name() : field.file()->package());
}

/// Only proto2 has groups; in editions the descriptor's copy says "message".
std::string spelledType(const pb::FieldDescriptor& field, const std::string& scope) {
    FieldProto proto;
    field.CopyTo(&proto);
    if (field.is_map())
        return "map<" + spelledType(*field.message_type()->map_key(), scope) + ", " +
               spelledType(*field.message_type()->map_value(), scope) + '>';
    if (!proto.has_type_name() || proto.type() == FieldProto::TYPE_GROUP)
        return std::string(field.type_name());
    const std::string& name = proto.type_name();
    return name.starts_with('.') ? nameWithin(name.substr(1), scope, *field.file()) : name;
}

std::string spelledLabel(const pb::FieldDescriptor& field, const FieldProto& proto) {
    if (field.is_map() || field.real_containing_oneof())
        return {};
    if (field.is_repeated())
        return "repeated";
    if (proto.label() == FieldProto::LABEL_REQUIRED)
        return "required";
    return proto.proto3_optional() || isProto2(*field.file()) ? "optional" : "";
}

std::string spelledDefault(const FieldProto& proto) {
    if (proto.type() == FieldProto::TYPE_STRING)
        return quotedText(proto.default_value());
    // The default of a bytes field is stored escaped.
    return proto.type() == FieldProto::TYPE_BYTES ? '"' + proto.default_value() + '"' : proto.default_value();
}

std::string automaticJsonName(std::string_view name) {
    std::string json;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool startsWord = i > 0 && name[i - 1] == '_' && name[i] >= 'a' && name[i] <= 'z';
        if (name[i] != '_')
            json += startsWord ? static_cast<char>(name[i] - 'a' + 'A') : name[i];
    }
    return json;
}

void appendSpelledOption(std::vector<std::string>& spelled, const pb::Message& options,
                         const pb::FieldDescriptor& field) {
    pb::TextFormat::Printer printer;
    printer.SetSingleLineMode(true);
    printer.SetHideUnknownFields(true);
    const std::string name =
        field.is_extension() ? "(." + std::string(field.full_name()) + ')' : std::string(field.name());
    const int count = field.is_repeated() ? options.GetReflection()->FieldSize(options, &field) : 1;
    for (int i = 0; i < count; ++i) {
        std::string value;
        printer.PrintFieldValueToString(options, &field, field.is_repeated() ? i : -1, &value);
        spelled.push_back(name + " = " + (field.message_type() ? "{ " + value + '}' : value));
    }
}

} // namespace

FieldDeclaration declarationOf(const pb::FieldDescriptor& field) {
    FieldProto proto;
    field.CopyTo(&proto);
    const bool isGroup = proto.type() == FieldProto::TYPE_GROUP;
    FieldDeclaration declaration{spelledLabel(field, proto), spelledType(field, scopeOfField(field)),
                                 std::string(isGroup ? field.message_type()->name() : field.name())};
    if (proto.has_default_value())
        declaration.options.push_back("default = " + spelledDefault(proto));
    if (proto.has_json_name() && proto.json_name() != automaticJsonName(proto.name()))
        declaration.options.push_back("json_name = " + quotedText(proto.json_name()));
    std::ranges::move(spelledOptions(proto.options(), *field.file()),
                      std::back_inserter(declaration.options));
    return declaration;
}

std::string nameWithin(std::string_view fullName, std::string_view scope, const pb::FileDescriptor& file) {
    const auto partsOf = [](std::string_view name) {
        return QString::fromUtf8(name.data(), std::ssize(name)).split('.', Qt::SkipEmptyParts);
    };
    const QStringList parts = partsOf(fullName);
    for (qsizetype count = 1; count <= parts.size(); ++count) {
        const QStringList name = parts.last(count);
        if (!isProtoKeyword(name.first()) && resolvesTo(name, parts, partsOf(scope), *file.pool()))
            return name.join('.').toStdString();
    }
    return '.' + std::string(fullName);
}

std::vector<std::string> spelledOptions(const pb::Message& options, const pb::FileDescriptor& file) {
    const std::string bytes = options.SerializePartialAsString();
    if (bytes.empty())
        return {};
    // Custom options are unknown fields until they are read as the file's own pool defines them.
    pb::DynamicMessageFactory factory;
    std::unique_ptr<pb::Message> reread;
    if (const pb::Descriptor* type =
            file.pool()->FindMessageTypeByName(options.GetDescriptor()->full_name())) {
        reread.reset(factory.GetPrototype(type)->New());
        if (!reread->ParsePartialFromString(bytes))
            reread.reset();
    }
    const pb::Message& known = reread ? *reread : options;
    std::vector<const pb::FieldDescriptor*> fields;
    known.GetReflection()->ListFields(known, &fields);
    std::vector<std::string> spelled;
    for (const pb::FieldDescriptor* field : fields) {
        if (field->number() != pb::FileOptions::kUninterpretedOptionFieldNumber)
            appendSpelledOption(spelled, known, *field);
    }
    return spelled;
}

std::string enumValueIfAny(const pb::Message& message, const char* fieldName) {
    const pb::FieldDescriptor* field = message.GetDescriptor()->FindFieldByName(fieldName);
    if (!field || !field->enum_type() || !message.GetReflection()->HasField(message, field))
        return {};
    return std::string(message.GetReflection()->GetEnum(message, field)->name());
}

std::string quotedText(std::string_view text) {
    std::string quoted;
    appendQuoted(quoted, text, Escaping::Utf8);
    return quoted;
}

} // namespace pg
