#include "proto/schema/message_type.h"

#include "proto/schema/compat.h"
#include "proto/syntax/text_reader.h"

#include <google/protobuf/descriptor.pb.h>

#include <array>

namespace pg {
namespace {

std::string lowerCase(const std::string& name) {
    return QByteArray::fromStdString(name).toLower().toStdString();
}

/// A proto2 group, which text format names by its type. An edition's delimited field usually is not one.
bool isNamedByType(const pb::FieldDescriptor& field) {
    return field.type() == pb::FieldDescriptor::TYPE_GROUP && !field.is_extension() &&
           field.name() == lowerCase(std::string(field.message_type()->name())) &&
           field.message_type()->containing_type() == field.containing_type();
}

std::string textNameOf(const pb::FieldDescriptor& field) {
    if (field.is_extension())
        return '[' + std::string(field.PrintableNameForExtension()) + ']';
    return std::string(isNamedByType(field) ? field.message_type()->name() : field.name());
}

bool hasShapeOfAny(const pb::Descriptor& message) {
    const auto has = [&](int number, pb::FieldDescriptor::Type type) {
        const pb::FieldDescriptor* field = message.FindFieldByNumber(number);
        return field && field->type() == type && !field->is_repeated();
    };
    return has(1, pb::FieldDescriptor::TYPE_STRING) && has(2, pb::FieldDescriptor::TYPE_BYTES);
}

} // namespace

const FieldType& FieldType::plain(ValueType type) {
    static const auto all = [] {
        std::array<FieldType, static_cast<std::size_t>(ValueType::Sint64) + 1> fields;
        for (std::size_t i = 0; i < fields.size(); ++i) {
            fields[i].type = static_cast<ValueType>(i);
            fields[i].form = wireFormOf(fields[i].type);
            fields[i].hasPresence = true;
        }
        return fields;
    }();
    return all[static_cast<std::size_t>(type)];
}

Value FieldType::defaultValue() const {
    using Field = pb::FieldDescriptor;
    if (!descriptor)
        return {type, 0, type == ValueType::Token ? "0" : ""};
    switch (descriptor->cpp_type()) {
    case Field::CPPTYPE_INT32: return Value::ofInteger(type, descriptor->default_value_int32());
    case Field::CPPTYPE_INT64: return Value::ofInteger(type, descriptor->default_value_int64());
    case Field::CPPTYPE_UINT32: return {type, descriptor->default_value_uint32()};
    case Field::CPPTYPE_UINT64: return {type, descriptor->default_value_uint64()};
    case Field::CPPTYPE_DOUBLE: return Value::ofDouble(descriptor->default_value_double());
    case Field::CPPTYPE_FLOAT: return Value::ofFloat(descriptor->default_value_float());
    case Field::CPPTYPE_BOOL: return {type, descriptor->default_value_bool() ? 1U : 0U};
    case Field::CPPTYPE_ENUM: return Value::ofInteger(type, descriptor->default_value_enum()->number());
    case Field::CPPTYPE_STRING: return {type, 0, std::string(descriptor->default_value_string())};
    case Field::CPPTYPE_MESSAGE: break;
    }
    return {type};
}

std::string FieldType::typeName() const {
    if (isMap)
        return "map<" + message->keyField().typeName() + ", " + message->valueField().typeName() + '>';
    if (message)
        return message->name();
    return enumeration ? std::string(enumeration->name()) : std::string(nameOf(type));
}

MessageType::MessageType(const pb::Descriptor& descriptor, const SchemaSet& schemas)
    : m_descriptor(descriptor), m_schemas(schemas), m_fullName(descriptor.full_name()),
      m_groupCount(descriptor.real_oneof_decl_count()), m_isMapEntry(descriptor.options().map_entry()),
      m_isAny(m_fullName == "google.protobuf.Any" && hasShapeOfAny(descriptor)),
      m_isMessageSet(descriptor.options().message_set_wire_format()) {}

FieldType& MessageType::add(const pb::FieldDescriptor& descriptor) {
    const pb::OneofDescriptor* oneof = descriptor.real_containing_oneof();
    const auto type = static_cast<ValueType>(descriptor.type());
    const std::string extensionName(descriptor.full_name());
    FieldType& field = m_fields.emplace_back(FieldType{
        .descriptor = &descriptor,
        .owner = this,
        .enumeration = descriptor.enum_type(),
        .name = descriptor.is_extension() ? '(' + extensionName + ')' : std::string(descriptor.name()),
        .textName = textNameOf(descriptor),
        .number = static_cast<std::uint32_t>(descriptor.number()),
        .group = descriptor.is_repeated() ? -1
                 : oneof                  ? oneof->index()
                                          : m_groupCount++,
        .type = type,
        .form = wireFormOf(type),
        .isRepeated = descriptor.is_repeated(),
        .isMap = descriptor.is_map(),
        .isPacked = descriptor.is_packed(),
        .isInOneof = oneof != nullptr,
        .isRequired = descriptor.is_required(),
        .hasPresence = descriptor.has_presence(),
        .hasClosedEnum = pg::hasClosedEnum(descriptor),
        .requiresUtf8 = pg::requiresUtf8(descriptor),
    });

    constexpr std::uint32_t mostLowNumbers = 256;
    if (field.number < mostLowNumbers) {
        m_lowNumbers.resize(std::max<std::size_t>(m_lowNumbers.size(), field.number + 1));
        m_lowNumbers[field.number] = &field;
    } else {
        m_highNumbers.emplace(field.number, &field);
    }
    m_byName.emplace(field.name, &field);
    if (field.textName != field.name)
        m_byOtherTextName.emplace(field.textName, &field);
    if (descriptor.is_extension())
        m_byOtherTextName.emplace('[' + extensionName + ']', &field);
    if (field.isRequired)
        m_required.push_back(&field);
    return field;
}

const FieldType* MessageType::byHighNumber(std::uint32_t number) const {
    const auto found = m_highNumbers.find(number);
    return found == m_highNumbers.end() ? nullptr : found->second;
}

const FieldType* MessageType::byName(std::string_view name) const {
    // Comparing a dozen lengths is quicker than hashing one name.
    if (m_lowNumbers.size() <= 16 && m_highNumbers.empty()) {
        const auto found = std::ranges::find_if(
            m_lowNumbers, [&](const FieldType* field) { return field && field->name == name; });
        return found == m_lowNumbers.end() ? nullptr : *found;
    }
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? nullptr : found->second;
}

const FieldType* MessageType::byTextName(std::string_view name) const {
    if (const FieldType* field = byName(name))
        return field;
    const auto found = m_byOtherTextName.find(compactName(name));
    return found == m_byOtherTextName.end() ? nullptr : found->second;
}

} // namespace pg
