#include "proto/document/scan/item.h"

#include "proto/document/scan/item_reader.h"
#include "proto/schema/literal.h"
#include "proto/syntax/byte_search.h"

namespace pg {
namespace {

Error wrongShape(const Field& item, const FieldType& as) {
    const QString type = QString::fromStdString(as.typeName());
    if (item.form == Form::String)
        return Error::invalid(QObject::tr("A value of type %1 is written without quotes.").arg(type));
    return Error::invalid(QObject::tr("A value of type %1 is written in quotes.").arg(type));
}

} // namespace

std::optional<std::uint64_t> readBits(const Field& item, const FieldType& as) {
    if (item.form == as.form)
        return bitsFromWire(as.type, item.bits);
    std::string scratch;
    return item.form == Form::Token ? parseToken(as, item.value.view(scratch)) : std::nullopt;
}

std::optional<std::string_view> readBytes(const Field& item, std::string& scratch) {
    if (item.form == Form::Token || item.form == Form::Block)
        return std::nullopt;
    if (item.form == Form::TypeUrl)
        return scratch = compactName(item.value.toString());
    if (item.form != Form::String)
        return item.value.view(scratch);
    std::string joined;
    const std::string_view literal = item.value.view(joined);
    const char* const closer = &literal.back();
    if (item.value.data && item.flaw != Flaw::UnclosedString &&
        findAnyOf<'"', '\'', '\\'>(literal.data() + 1, closer) == closer)
        return literal.substr(1, literal.size() - 2);
    scratch.clear();
    if (!appendUnquoted(scratch, literal))
        return std::nullopt;
    return scratch;
}

Result<Value> readValue(const Field& item, const FieldType& as, Offset most) {
    Value value{as.type};
    std::string scratch;
    if (isNumeric(as.type)) {
        const std::optional<std::uint64_t> bits = readBits(item, as);
        if (!bits)
            return item.form == Form::Token ? Error::invalid(explainToken(as, item.value.view(scratch)))
                                            : wrongShape(item, as);
        value.bits = *bits;
    } else if (item.form == Form::String) {
        if (!appendUnquoted(value.bytes, item.value.view(scratch), most) && item.flaw != Flaw::UnclosedString)
            return Error::invalid(QObject::tr(
                "The string has an escape that text format does not know. Write a backslash as \\\\."));
    } else if (item.form == Form::TypeUrl) {
        value.bytes = compactName(item.value.toString());
    } else if (item.form == Form::Token && as.type != ValueType::Token) {
        return wrongShape(item, as);
    } else {
        value.bytes = item.value.prefix(most).toString();
    }
    return value;
}

std::optional<std::string_view> plainStringKey(const Item& entry) {
    if (entry.form != Form::Bytes || !entry.value.data || entry.value.size() < 4 ||
        entry.type->message->keyField().type != ValueType::String)
        return std::nullopt;
    const std::string_view bytes(entry.value.data, static_cast<std::size_t>(entry.value.size()));
    const std::size_t valueTag = 2 + static_cast<unsigned char>(bytes[1]);
    if (bytes[0] != '\x0a' || valueTag >= std::min<std::size_t>(bytes.size(), 0x82) ||
        bytes[valueTag] != '\x12')
        return std::nullopt;
    std::uint64_t length = 0;
    const int lengthSize = readVarint(bytes.substr(valueTag + 1), length, maxTagOrLengthSize);
    return lengthSize > 0 && valueTag + 1 + lengthSize + length == bytes.size()
               ? std::optional(bytes.substr(2, valueTag - 2))
               : std::nullopt;
}

Value readKey(const Item& entry) {
    const FieldType& keyField = entry.type->message->keyField();
    const auto lastKey = [&](auto reader, const auto& isKey) {
        std::optional<Field> key;
        for (Field field; reader.next(field);) {
            if (isKey(field))
                key = field;
        }
        return key;
    };
    const std::optional<Field> key =
        entry.form == Form::Block
            ? lastKey(TextReader(entry.value),
                      [](const Field& f) { return f.name == "key" && f.form != Form::Block; })
            : lastKey(WireReader(entry.value),
                      [&](const Field& f) { return f.number == 1 && f.form == keyField.form; });
    if (!key)
        return {keyField.type};
    Result<Value> value = readValue(*key, keyField);
    return value ? *std::move(value) : Value{ValueType::Token, 0, key->value.toString()};
}

} // namespace pg
