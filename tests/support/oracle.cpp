#include "tests/support/oracle.h"

#include "proto/schema/literal.h"
#include "proto/schema/loading/load_schema.h"
#include "tests/support/files.h"

#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/unknown_field_set.h>

namespace pg::test {
namespace {

using Descriptor = pb::FieldDescriptor;

std::string spelt(const Value& value) {
    return isStringOrBytes(value.type)
               ? formatLiteral(FieldType::plain(ValueType::Bytes), Value::ofBytes(value.bytes))
               : std::to_string(value.bits);
}

template <typename Key>
std::string joined(const std::map<Key, std::string>& parts) {
    std::string text = "{";
    for (const auto& [key, part] : parts) {
        if constexpr (std::is_same_v<Key, std::string>)
            text.append(key);
        else
            text.append(std::to_string(key));
        text.append(":").append(part).append(" ");
    }
    return text + '}';
}

std::string canonicalMessage(const pb::Message& message, bool withUnknown);

std::string canonicalValue(const pb::Message& message, const Descriptor& field, int index, bool withUnknown) {
    const pb::Reflection& reflection = *message.GetReflection();
    if (!field.message_type())
        return spelt(getByReflection(message, field, index));
    return canonicalMessage(index < 0 ? reflection.GetMessage(message, &field)
                                      : reflection.GetRepeatedMessage(message, &field, index),
                            withUnknown);
}

std::string canonicalField(const pb::Message& message, const Descriptor& field, bool withUnknown) {
    if (!field.is_repeated())
        return canonicalValue(message, field, -1, withUnknown);
    std::map<std::string, std::string> entries;
    std::map<int, std::string> elements;
    for (int i = 0; i < message.GetReflection()->FieldSize(message, &field); ++i) {
        if (!field.is_map()) {
            elements[i] = canonicalValue(message, field, i, withUnknown);
            continue;
        }
        const pb::Message& entry = message.GetReflection()->GetRepeatedMessage(message, &field, i);
        entries[canonicalValue(entry, *field.message_type()->field(0), -1, withUnknown)] =
            canonicalValue(entry, *field.message_type()->field(1), -1, withUnknown);
    }
    return field.is_map() ? joined(entries) : joined(elements);
}

std::string canonicalMessage(const pb::Message& message, bool withUnknown) {
    std::vector<const Descriptor*> fields;
    message.GetReflection()->ListFields(message, &fields);
    std::map<int, std::string> parts;
    for (const Descriptor* field : fields)
        parts[field->number()] = canonicalField(message, *field, withUnknown);
    if (const pb::UnknownFieldSet& unknown = message.GetReflection()->GetUnknownFields(message);
        withUnknown && !unknown.empty()) {
        std::string bytes;
        parts[0] = unknown.SerializeToString(&bytes) ? spelt(Value::ofBytes(bytes)) : "?";
    }
    return joined(parts);
}

std::string canonicalNode(const Node& node) {
    if (node.kind() == Node::Kind::Message)
        return canonical(node);
    if (node.kind() == Node::Kind::Scalar) {
        const Result<Value> value = node.value();
        return value ? spelt(*value) : value.error().message.toStdString();
    }
    std::map<std::string, std::string> entries;
    std::map<Count, std::string> elements;
    node.forEach([&](const Node& element) {
        const std::optional<Value> key = element.key();
        // Adding, not assigning, so that two live entries for one key show.
        if (!element.isOverridden())
            (key ? entries[spelt(*key)] : elements[element.index()]) += canonicalNode(element);
        return true;
    });
    return node.kind() == Node::Kind::Map ? joined(entries) : joined(elements);
}

std::string randomText(QRandomGenerator& random, bool isUtf8) {
    static const QStringList pieces{"a",  "conv", "#", "{",    "}", "\"", "'", "\\",
                                    "\n", " ",    "é", "日本", "7", "<",  "]"};
    std::string text;
    for (int left = random.bounded(12) == 0 ? 110 + random.bounded(30) : random.bounded(5); left > 0; --left)
        text += isUtf8 || random.bounded(2) == 0 ? pieces[random.bounded(pieces.size())].toStdString()
                                                 : std::string(1, static_cast<char>(random.bounded(256)));
    return text;
}

void fillRandomly(pb::Message& message, QRandomGenerator& random, int depth);

void addRandomly(pb::Message& message, const Descriptor& field, QRandomGenerator& random, int depth) {
    const pb::Reflection& reflection = *message.GetReflection();
    if (!field.message_type())
        return setByReflection(message, field, randomValue(field, random),
                               field.is_repeated() ? std::numeric_limits<int>::max() : -1);
    if (!field.is_map())
        return fillRandomly(field.is_repeated() ? *reflection.AddMessage(&message, &field)
                                                : *reflection.MutableMessage(&message, &field),
                            random, depth - 1);
    const Descriptor& keyField = *field.message_type()->field(0);
    const Value key = randomValue(keyField, random);
    for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
        if (getByReflection(reflection.GetRepeatedMessage(message, &field, i), keyField) == key)
            return;
    }
    pb::Message& entry = *reflection.AddMessage(&message, &field);
    setByReflection(entry, keyField, key);
    addRandomly(entry, *field.message_type()->field(1), random, depth);
}

void fillRandomly(pb::Message& message, QRandomGenerator& random, int depth) {
    const pb::Descriptor& type = *message.GetDescriptor();
    std::vector<const Descriptor*> fields;
    type.file()->pool()->FindAllExtensions(&type, &fields);
    std::ranges::sort(fields, {}, &Descriptor::number);
    for (int i = 0; i < type.field_count(); ++i)
        fields.push_back(type.field(i));
    for (const Descriptor* field : fields) {
        // An Any with a made-up URL cannot be converted to JSON.
        if (field->message_type() &&
            (depth <= 0 || field->message_type()->full_name() == "google.protobuf.Any"))
            continue;
        if (!field->is_required() && random.bounded(3) != 0)
            continue;
        for (int left = field->is_repeated() ? 1 + random.bounded(3) : 1; left > 0; --left)
            addRandomly(message, *field, random, depth);
    }
}

} // namespace

const SchemaSetPtr& kindSchemas() {
    static const SchemaSetPtr schemas = [] {
        const Result<LoadedSchema> loaded = loadSchema(projectPath("tests/data/kinds"));
        if (!loaded || !loaded->problems.empty())
            qFatal("%s", qPrintable((loaded ? loaded->problems.front() : loaded.error()).describe()));
        return SchemaSet::withBuiltin(loaded->pools);
    }();
    return schemas;
}

Node rootOf(std::string bytes, std::string_view typeName, Syntax syntax, Effort effort) {
    const auto interpretation =
        std::make_shared<Interpretation>(Interpretation{kindSchemas(), kindSchemas()->find(typeName)});
    return Node::root(Snapshot(Rope(std::move(bytes)), syntax), interpretation, effort);
}

MessagePtr newMessage(const pb::Descriptor& type) {
    // Never destroyed, since its prototypes refer to descriptors that may go first.
    static auto* const factory = new pb::DynamicMessageFactory;
    return MessagePtr(factory->GetPrototype(&type)->New());
}

MessagePtr parseMessage(const pb::Descriptor& type, std::string_view bytes, Syntax syntax) {
    MessagePtr message = newMessage(type);
    pb::TextFormat::Parser parser;
    parser.AllowPartialMessage(true);
    const std::string input(bytes);
    const bool isRead = syntax == Syntax::Text ? parser.MergeFromString(input, message.get())
                                               : message->ParsePartialFromString(input);
    return isRead ? std::move(message) : nullptr;
}

MessagePtr randomMessage(const pb::Descriptor& type, QRandomGenerator& random, int depth) {
    MessagePtr message = newMessage(type);
    fillRandomly(*message, random, depth);
    return message;
}

Value randomValue(const Descriptor& field, QRandomGenerator& random) {
    const auto type = static_cast<ValueType>(field.type());
    if (isStringOrBytes(type))
        return {type, 0, randomText(random, type == ValueType::String)};
    if (const pb::EnumDescriptor* values = field.enum_type())
        return Value::ofInteger(type, values->value(random.bounded(values->value_count()))->number());
    const std::array<std::uint64_t, 8> choices{
        0, 1, ~0ULL, 1ULL << 63, 1ULL << 31, random.bounded(300U), random.generate64(), random.generate64()};
    const std::uint64_t bits = bitsFromWire(type, choices[random.bounded(8U)]);
    if (hasNanPayload(type, bits))
        return type == ValueType::Float ? Value::ofFloat(-std::numeric_limits<float>::infinity())
                                        : Value::ofDouble(0.1);
    return {type, bits};
}

void setByReflection(pb::Message& message, const Descriptor& field, const Value& value, int index) {
    using R = pb::Reflection;
    const R& reflection = *message.GetReflection();
    const auto put = [&]<typename T>(T content, void (R::*set)(pb::Message*, const Descriptor*, T) const,
                                     void (R::*add)(pb::Message*, const Descriptor*, T) const,
                                     void (R::*replace)(pb::Message*, const Descriptor*, int, T) const) {
        if (index >= 0 && index < reflection.FieldSize(message, &field))
            (reflection.*replace)(&message, &field, index, std::move(content));
        else
            (reflection.*(index < 0 ? set : add))(&message, &field, std::move(content));
    };
    const auto low = static_cast<std::uint32_t>(value.bits);
    switch (field.cpp_type()) {
    case Descriptor::CPPTYPE_INT32:
        return put(static_cast<std::int32_t>(low), &R::SetInt32, &R::AddInt32, &R::SetRepeatedInt32);
    case Descriptor::CPPTYPE_INT64:
        return put(value.integer(), &R::SetInt64, &R::AddInt64, &R::SetRepeatedInt64);
    case Descriptor::CPPTYPE_UINT32: return put(low, &R::SetUInt32, &R::AddUInt32, &R::SetRepeatedUInt32);
    case Descriptor::CPPTYPE_UINT64:
        return put(value.bits, &R::SetUInt64, &R::AddUInt64, &R::SetRepeatedUInt64);
    case Descriptor::CPPTYPE_DOUBLE:
        return put(std::bit_cast<double>(value.bits), &R::SetDouble, &R::AddDouble, &R::SetRepeatedDouble);
    case Descriptor::CPPTYPE_FLOAT:
        return put(std::bit_cast<float>(low), &R::SetFloat, &R::AddFloat, &R::SetRepeatedFloat);
    case Descriptor::CPPTYPE_BOOL: return put(value.bits != 0, &R::SetBool, &R::AddBool, &R::SetRepeatedBool);
    case Descriptor::CPPTYPE_ENUM:
        return put(static_cast<int>(low), &R::SetEnumValue, &R::AddEnumValue, &R::SetRepeatedEnumValue);
    case Descriptor::CPPTYPE_STRING:
        return put(value.bytes, &R::SetString, &R::AddString, &R::SetRepeatedString);
    case Descriptor::CPPTYPE_MESSAGE: break;
    }
}

Value getByReflection(const pb::Message& message, const Descriptor& field, int index) {
    using R = pb::Reflection;
    const auto type = static_cast<ValueType>(field.type());
    const auto get = [&](auto single, auto repeated) {
        const R& reflection = *message.GetReflection();
        return index < 0 ? (reflection.*single)(message, &field)
                         : (reflection.*repeated)(message, &field, index);
    };
    switch (field.cpp_type()) {
    case Descriptor::CPPTYPE_INT32: return Value::ofInteger(type, get(&R::GetInt32, &R::GetRepeatedInt32));
    case Descriptor::CPPTYPE_INT64: return Value::ofInteger(type, get(&R::GetInt64, &R::GetRepeatedInt64));
    case Descriptor::CPPTYPE_UINT32: return {type, get(&R::GetUInt32, &R::GetRepeatedUInt32)};
    case Descriptor::CPPTYPE_UINT64: return {type, get(&R::GetUInt64, &R::GetRepeatedUInt64)};
    case Descriptor::CPPTYPE_DOUBLE: return Value::ofDouble(get(&R::GetDouble, &R::GetRepeatedDouble));
    case Descriptor::CPPTYPE_FLOAT: return Value::ofFloat(get(&R::GetFloat, &R::GetRepeatedFloat));
    case Descriptor::CPPTYPE_BOOL: return {type, get(&R::GetBool, &R::GetRepeatedBool) ? 1U : 0U};
    case Descriptor::CPPTYPE_ENUM:
        return Value::ofInteger(type, get(&R::GetEnumValue, &R::GetRepeatedEnumValue));
    case Descriptor::CPPTYPE_STRING: return {type, 0, get(&R::GetString, &R::GetRepeatedString)};
    case Descriptor::CPPTYPE_MESSAGE: break;
    }
    return {type};
}

std::string canonical(const pb::Message& message) {
    return canonicalMessage(message, true);
}

std::string canonicalWithoutUnknown(const pb::Message& message) {
    return canonicalMessage(message, false);
}

std::string canonical(const Node& message) {
    std::map<std::uint32_t, std::string> parts;
    for (const Node& child : message.children()) {
        const FieldType* field = child.field();
        if (!field || child.isOverridden() || (field->isRepeated && child.count() == 0))
            continue;
        const std::string content = canonicalNode(child);
        if (field->hasPresence || field->isRepeated || content != spelt(field->defaultValue()))
            parts[field->number] += content;
    }
    return joined(parts);
}

} // namespace pg::test
