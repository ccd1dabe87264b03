#include "tests/proto/query/wordy_messages.h"

#include "tests/support/oracle.h"

#include <google/protobuf/text_format.h>

#include <set>

namespace pg::test {
namespace {

void mergeWordyText(const std::string& text, pb::Message& message) {
    if (!pb::TextFormat::MergeFromString(text, &message))
        qFatal("Not text format: %s", text.c_str());
}

/// A dynamic message keeps a map's duplicate keys, which no parser would.
void dropDuplicateKeys(pb::Message& message) {
    const pb::Reflection& reflection = *message.GetReflection();
    std::vector<const pb::FieldDescriptor*> fields;
    reflection.ListFields(message, &fields);
    for (const pb::FieldDescriptor* field : fields) {
        if (field->message_type() && !field->is_repeated())
            dropDuplicateKeys(*reflection.MutableMessage(&message, field));
        std::set<std::string> keys;
        for (int i = field->message_type() && field->is_repeated() ? reflection.FieldSize(message, field) : 0;
             i-- > 0;) {
            pb::Message& element = *reflection.MutableRepeatedMessage(&message, field, i);
            dropDuplicateKeys(element);
            if (field->is_map() &&
                !keys.insert(plainValue(element, *field->message_type()->map_key(), -1)).second) {
                reflection.SwapElements(&message, field, i, reflection.FieldSize(message, field) - 1);
                reflection.RemoveLast(&message, field);
            }
        }
    }
}

} // namespace

const pb::FieldDescriptor& WordyMessages::anyField(const pb::Descriptor& type) {
    const pb::FieldDescriptor& field = *type.field(below(type.field_count()));
    return field.message_type() && field.message_type()->file() != type.file() ? anyField(type) : field;
}

std::string WordyMessages::literalFor(const pb::FieldDescriptor& field, int depth) {
    using Field = pb::FieldDescriptor;
    constexpr std::array words{"'conv/kernel'", "'Conv2D'",      "'bias'", "'kernel'",
                               "'été 1'",       "'a \"quote\"'", "''"};
    constexpr std::array reals{"0.5", "-2.25", "1", "10", "0"};
    switch (field.cpp_type()) {
    case Field::CPPTYPE_STRING: return words[below(words.size())];
    case Field::CPPTYPE_FLOAT:
    case Field::CPPTYPE_DOUBLE: return reals[below(reals.size())];
    case Field::CPPTYPE_BOOL: return below(2) == 0 ? "true" : "false";
    case Field::CPPTYPE_ENUM: return std::to_string(below(4) - 1);
    case Field::CPPTYPE_UINT32:
    case Field::CPPTYPE_UINT64: return std::to_string(below(13));
    case Field::CPPTYPE_MESSAGE: break;
    default: return std::to_string(below(16) - 3);
    }
    const pb::Descriptor& type = *field.message_type();
    if (field.is_map())
        return '{' + fieldText(*type.map_key(), depth) + fieldText(*type.map_value(), depth) + '}';
    std::string fields;
    for (int count = depth < 3 ? below(6) : 0; count > 0; --count)
        fields += fieldText(anyField(type), depth + 1);
    return '{' + fields + '}';
}

std::string WordyMessages::fieldText(const pb::FieldDescriptor& field, int depth) {
    std::string text;
    for (int count = field.is_repeated() ? 1 + below(3) : 1; count > 0; --count)
        text += std::string(field.name()) + ": " + literalFor(field, depth) + ' ';
    return text;
}

std::unique_ptr<pb::Message> WordyMessages::message(int rows) {
    const pb::Descriptor& type = kindSchemas()->find("t.M")->descriptor();
    MessagePtr message = newMessage(type);
    for (int i = 0; i < 12; ++i)
        mergeWordyText(fieldText(anyField(type), 0), *message);
    for (int i = 0; i < rows / 2; ++i)
        mergeWordyText(fieldText(*type.FindFieldByName("rm"), 1), *message);
    dropDuplicateKeys(*message);
    return message;
}

void WordyMessages::mutate(pb::Message& message, int depth) {
    const pb::Reflection& reflection = *message.GetReflection();
    std::vector<const pb::FieldDescriptor*> present;
    reflection.ListFields(message, &present);
    const bool takesPresent = !present.empty() && below(4) > 0;
    const pb::FieldDescriptor* field =
        takesPresent ? present[below(static_cast<int>(present.size()))] : &anyField(*message.GetDescriptor());
    const int size = field->is_repeated() ? reflection.FieldSize(message, field) : 0;
    const int choice = below(5);
    if (choice < 2 && takesPresent && field->message_type()) {
        pb::Message* inner = size > 0 ? reflection.MutableRepeatedMessage(&message, field, below(size))
                                      : reflection.MutableMessage(&message, field);
        mutate(*inner, depth + 1);
    } else if (choice == 2 && size > 0) {
        reflection.SwapElements(&message, field, below(size), size - 1);
        if (below(2) == 0)
            reflection.RemoveLast(&message, field);
    } else if (choice == 3 && !message.GetDescriptor()->map_key()) {
        reflection.ClearField(&message, field);
    } else {
        mergeWordyText(fieldText(*field, depth + 1), message);
    }
    dropDuplicateKeys(message);
}

std::string plainText(const pb::Message& message) {
    std::string text;
    return pb::TextFormat::PrintToString(message, &text) ? text : "(failed)";
}

std::string plainValue(const pb::Message& message, const pb::FieldDescriptor& field, int index) {
    const pb::Reflection& reflection = *message.GetReflection();
    if (field.cpp_type() == pb::FieldDescriptor::CPPTYPE_STRING)
        return index < 0 ? reflection.GetString(message, &field)
                         : reflection.GetRepeatedString(message, &field, index);
    std::string text;
    pb::TextFormat::PrintFieldValueToString(message, &field, index, &text);
    return text;
}

} // namespace pg::test
