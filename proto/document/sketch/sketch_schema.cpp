// A sketch as descriptors, and back.

#include "proto/document/sketch/sketch.h"

#include "proto/schema/reference/proto_printer.h"

#include <google/protobuf/descriptor.pb.h>

#include <set>

namespace pg {
namespace {

QString builtSketchOrigin() {
    return QObject::tr("Named fields");
}

/// "user_id" gives "UserId". A group's type differs from its field in case only.
std::string sketchTypeName(const SketchField& field, std::set<std::string>& taken) {
    std::string name;
    bool startsWord = true;
    for (const char c : field.name) {
        const bool isGap = c == '_' && field.type != ValueType::Group && !name.empty();
        if (!isGap)
            name += startsWord ? QChar::fromLatin1(c).toUpper().toLatin1() : c;
        startsWord = isGap;
    }
    while (!taken.insert(name).second)
        name += field.type == ValueType::Enum ? "Enum" : "Message";
    return name;
}

void describeSketchEnum(const SketchValues& values, const std::string& name,
                        pb::EnumDescriptorProto& enumeration) {
    enumeration.set_name(name);
    for (const auto& [number, valueName] : values) {
        pb::EnumValueDescriptorProto& value = *enumeration.add_value();
        value.set_name(valueName);
        value.set_number(number);
    }
}

void describeSketchFields(const std::vector<SketchField>& fields, const std::string& scope,
                          pb::DescriptorProto& message) {
    std::set<std::string> taken;
    for (const SketchField& field : fields) {
        taken.insert(field.name);
        for (const auto& [number, name] : field.values)
            taken.insert(name);
    }
    for (const SketchField& field : fields) {
        pb::FieldDescriptorProto& declared = *message.add_field();
        declared.set_name(field.name);
        declared.set_number(static_cast<int>(field.number));
        declared.set_type(static_cast<pb::FieldDescriptorProto::Type>(field.type));
        declared.set_label(field.isRepeated ? pb::FieldDescriptorProto::LABEL_REPEATED
                                            : pb::FieldDescriptorProto::LABEL_OPTIONAL);
        if (field.isPacked)
            declared.mutable_options()->set_packed(true);
        if (!isMessageOrGroup(field.type) && field.type != ValueType::Enum)
            continue;
        const std::string typeName = sketchTypeName(field, taken);
        declared.set_type_name(scope + '.' + typeName);
        if (field.type == ValueType::Enum) {
            describeSketchEnum(field.values, typeName, *message.add_enum_type());
            continue;
        }
        pb::DescriptorProto& nested = *message.add_nested_type();
        nested.set_name(typeName);
        describeSketchFields(field.fields, declared.type_name(), nested);
    }
}

std::optional<std::vector<SketchField>> sketchFieldsOf(const MessageType& type) {
    std::vector<SketchField> fields;
    std::set<const void*> nested;
    const auto isOwn = [&](const auto& inner) {
        return inner.containing_type() == &type.descriptor() && nested.insert(&inner).second;
    };
    for (const FieldType& field : type.fields()) {
        if ((field.enumeration && !isOwn(*field.enumeration)) || field.isMap || field.isInOneof ||
            field.descriptor->is_extension())
            return std::nullopt;
        fields.push_back(SketchField::of(field));
        if (!field.message)
            continue;
        auto inner = isOwn(field.message->descriptor()) ? sketchFieldsOf(*field.message) : std::nullopt;
        if (!inner)
            return std::nullopt;
        fields.back().fields = std::move(*inner);
    }
    std::ranges::sort(fields, {}, &SketchField::number);
    return fields;
}

} // namespace

SketchField SketchField::of(const FieldType& field) {
    SketchField sketched{field.number, field.name, field.type, field.isRepeated, field.isPacked};
    for (int i = 0; field.enumeration && i < field.enumeration->value_count(); ++i)
        sketched.values.emplace(field.enumeration->value(i)->number(), field.enumeration->value(i)->name());
    return sketched;
}

std::optional<Sketch> Sketch::of(const MessageType& type) {
    auto fields = type.descriptor().containing_type() ? std::nullopt : sketchFieldsOf(type);
    if (!fields)
        return std::nullopt;
    Sketch sketch;
    sketch.m_fullName = type.fullName();
    sketch.m_fields = std::move(*fields);
    return sketch;
}

bool Sketch::isBuilt(const MessageType& type) {
    const SchemaPool* pool = type.schemas().poolOf(type.descriptor());
    return pool && pool->origin() == builtSketchOrigin();
}

Result<SchemaPoolPtr> Sketch::build() const {
    const std::size_t dot = m_fullName.rfind('.');
    pb::FileDescriptorProto file;
    file.set_name(m_fullName + ".proto");
    if (dot != std::string::npos)
        file.set_package(m_fullName.substr(0, dot));
    pb::DescriptorProto& message = *file.add_message_type();
    message.set_name(m_fullName.substr(dot + 1));
    describeSketchFields(m_fields, '.' + m_fullName, message);

    const auto descriptors = std::make_shared<pb::DescriptorPool>();
    const pb::FileDescriptor* built = descriptors->BuildFile(file);
    if (!built)
        return Error::invalid(
            QObject::tr("A .proto file cannot declare this: messages nest at most 31 deep, and "
                        "the numbers from 19000 to 19999 are reserved."));
    return SchemaPoolPtr(std::make_shared<SchemaPool>(builtSketchOrigin(), descriptors, std::vector{built}));
}

Result<std::string> Sketch::toProto() const {
    const Result<SchemaPoolPtr> pool = build();
    PG_TRY(pool);
    return protoSourceOf(*(*pool)->files().front());
}

} // namespace pg
