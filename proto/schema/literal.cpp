#include "proto/schema/literal.h"

#include <QStringList>

namespace pg {
namespace {

std::string_view trimmed(std::string_view text) {
    const QByteArrayView view = QByteArrayView(text).trimmed();
    return {view.data(), static_cast<std::size_t>(view.size())};
}

Escaping escapingOf(const Value& value) {
    return value.type == ValueType::Bytes ? Escaping::Ascii : Escaping::Utf8;
}

bool isDeclared(const FieldType& field, std::uint64_t bits) {
    return !field.hasClosedEnum || field.enumeration->FindValueByNumber(static_cast<int>(bits));
}

} // namespace

std::optional<std::uint64_t> parseToken(const FieldType& field, std::string_view token) {
    if (field.enumeration && isIdentifier(token)) {
        const pb::EnumValueDescriptor* named = field.enumeration->FindValueByName(std::string(token));
        return named ? std::optional(static_cast<std::uint64_t>(std::int64_t{named->number()}))
                     : std::nullopt;
    }
    const std::optional<std::uint64_t> bits = parseNumber(field.type, token);
    return bits && isDeclared(field, *bits) ? bits : std::nullopt;
}

QString explainToken(const FieldType& field, std::string_view token) {
    if (field.type == ValueType::Token)
        return QObject::tr("%1 is not a number or a single word.").arg(excerpt(token));
    if (!field.enumeration)
        return explainNumber(field.type, token);
    constexpr int mostNames = 8;
    QStringList names;
    for (int i = 0; i < std::min(mostNames, field.enumeration->value_count()); ++i)
        names << QString::fromStdString(std::string(field.enumeration->value(i)->name()));
    if (field.enumeration->value_count() > mostNames)
        names << QStringLiteral("…");
    return QObject::tr("%1 is not a value of %2. Use one of: %3")
        .arg(excerpt(token), QString::fromStdString(field.typeName()), names.join(", "));
}

void appendToken(std::string& out, const FieldType& field, std::uint64_t bits) {
    if (const auto* named =
            field.enumeration ? field.enumeration->FindValueByNumber(static_cast<int>(bits)) : nullptr)
        out += named->name();
    else
        appendNumber(out, field.type, bits);
}

bool isToken(std::string_view text) {
    return isIdentifier(text) || parseNumber(ValueType::Double, text) ||
           parseNumber(ValueType::Uint64, text) || parseNumber(ValueType::Int64, text);
}

Result<Value> parseValue(const FieldType& field, std::string_view text) {
    if (!isStringOrBytes(field.type))
        return parseLiteral(field, text);
    Value value{field.type, 0, std::string(text)};
    PG_TRY(validate(field, value));
    return value;
}

Result<Value> parseLiteral(const FieldType& field, std::string_view text) {
    text = trimmed(text);
    Value value{field.type};
    if (isStringOrBytes(field.type)) {
        if (text.empty() || !appendUnquoted(value.bytes, text))
            return Error::invalid(
                QObject::tr("%1 is not a string in quotes with valid escapes.").arg(excerpt(text)));
    } else if (field.type == ValueType::Token && isToken(text)) {
        value.bytes = text;
    } else if (const auto bits = isNumeric(field.type) ? parseToken(field, text) : std::nullopt) {
        value.bits = *bits;
    } else {
        return Error::invalid(explainToken(field, text));
    }
    return value;
}

Status validate(const FieldType& field, const Value& value) {
    if (field.requiresUtf8 && !isValidUtf8(value.bytes))
        return Error::invalid(QObject::tr("This field holds UTF-8 text, and the value is not valid UTF-8."));
    if (!isDeclared(field, value.bits))
        return Error::invalid(explainToken(field, std::to_string(value.integer())));
    if (value.type == ValueType::Token && !isToken(value.bytes))
        return Error::invalid(explainToken(field, value.bytes));
    return {};
}

std::string formatLiteral(const FieldType& field, const Value& value, char quote) {
    if (!isStringOrBytes(value.type))
        return formatValue(field, value);
    std::string text;
    appendQuoted(text, value.bytes, escapingOf(value), quote);
    return text;
}

std::string formatValue(const FieldType& field, const Value& value) {
    std::string text;
    if (isNumeric(value.type))
        appendToken(text, value.type == field.type ? field : FieldType::plain(value.type), value.bits);
    else
        appendEscaped(text, value.bytes, escapingOf(value), '\0');
    return text;
}

} // namespace pg
