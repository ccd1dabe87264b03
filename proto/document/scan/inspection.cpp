#include "proto/document/scan/inspection.h"

#include "proto/schema/literal.h"
#include "proto/syntax/framing.h"

#include <numeric>

namespace pg {
namespace {

using Cause = Symptom::Cause;

std::optional<Cause> inspectValue(const Item& item) {
    std::string scratch;
    if (item.form == Form::Token && !item.type)
        return isToken(item.value.view(scratch)) ? std::nullopt : std::optional(Cause::BadValue);
    const bool isLiteral = item.form == Form::Token || item.form == Form::String;
    if (item.type && isNumeric(item.type->type))
        return isLiteral && !readBits(item, *item.type) ? std::optional(Cause::BadValue) : std::nullopt;
    const bool isString = item.type && item.type->type == ValueType::String && item.form != Form::EmptyRun;
    if (!isLiteral && !isString)
        return std::nullopt;
    const std::optional<std::string_view> bytes = readBytes(item, scratch);
    if (!bytes)
        return Cause::BadValue;
    if (isString && !isValidUtf8(*bytes))
        return item.type->requiresUtf8 ? Cause::BadUtf8 : Cause::UncheckedUtf8;
    return std::nullopt;
}

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j)
            diagonal = std::exchange(
                row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c == b[j - 1] ? 0 : 1)}));
    }
    return row.back();
}

QString explainUnknown(const Item& item, const MessageType& owner) {
    const QString type = QString::fromStdString(owner.fullName());
    if (item.name.empty()) {
        const FieldType* declared = owner.byNumber(item.number);
        if (!declared)
            return QObject::tr("%1 has no field %2. It is kept as it is; a newer schema may know it.")
                .arg(type)
                .arg(item.number);
        return QObject::tr("This value does not fit field %1 (%2), so a parser keeps it as an unknown field.")
            .arg(QString::fromStdString(declared->name), QString::fromStdString(declared->typeName()));
    }
    const QString message = QObject::tr("%1 has no field %2.").arg(type, excerpt(item.name));
    const auto distance = [&](const FieldType& field) {
        return editDistance(item.name.substr(0, 100), field.textName);
    };
    const auto nearest = std::ranges::min_element(owner.fields(), {}, distance);
    if (nearest == owner.fields().end() || distance(*nearest) > 1 + item.name.size() / 4)
        return message;
    return QObject::tr("%1 Did you mean %2?").arg(message, QString::fromStdString(nearest->textName));
}

QString explainMisfit(const Item& item, const MessageType& owner) {
    const FieldType& declared = *owner.byTextName(item.name);
    const QString name = QString::fromStdString(declared.name);
    if (!declared.isRepeated && (item.isInRun() || item.form == Form::EmptyRun))
        return QObject::tr("%1 is not a repeated field, so it takes one value and no list.").arg(name);
    if (declared.message)
        return QObject::tr("%1 is a message, so its fields go in braces.").arg(name);
    return QObject::tr("%1 takes a value of type %2, not a message.")
        .arg(name, QString::fromStdString(declared.typeName()));
}

QString explainBadValue(const Item& item) {
    const Result<Value> value = readValue(
        item, item.type ? *item.type
                        : FieldType::plain(item.form == Form::Token ? ValueType::Token : ValueType::Bytes));
    return value ? explainToken(FieldType::plain(ValueType::Token), value->bytes) : value.error().message;
}

QString explainOverridden(const Item& item) {
    if (item.type->isMap)
        return QObject::tr("A later entry has the same key, so a parser ignores this one.");
    if (item.type->isInOneof)
        return QObject::tr("A later member of the same oneof overrides this value.");
    return QObject::tr("The field occurs again later, so a parser ignores this value.");
}

} // namespace

std::optional<Symptom> inspect(const Item& item, const Body& around) {
    if (item.flaw != Flaw::None)
        return Symptom{Cause::Flaw, item.flaw};
    if (item.form == Form::Record && !Framing::of(around.syntax).isIntact(item))
        return Symptom{Cause::Flaw, Flaw::BadChecksum};
    if (const std::optional<Cause> cause = inspectValue(item))
        return Symptom{*cause};
    if (item.isOverridden)
        return Symptom{Cause::Overridden};
    if (item.type || !around.type || isBareList(around.syntax))
        return std::nullopt;
    return Symptom{!item.name.empty() && around.type->byTextName(item.name) ? Cause::Misfit : Cause::Unknown};
}

Problem Symptom::toProblem(const Item& item, const MessageType* owner) const {
    using Kind = Problem::Kind;
    const auto problem = [&](Kind kind, const QString& message) {
        return Problem{isError() ? Problem::Severity::Error : Problem::Severity::Warning, kind, message, {}};
    };
    switch (cause) {
    case Cause::Flaw: return problem(Kind::Damage, describe(flaw));
    case Cause::BadValue: return problem(Kind::BadValue, explainBadValue(item));
    case Cause::BadUtf8:
        return problem(Kind::BadUtf8,
                       QObject::tr("The string is not valid UTF-8, so parsers refuse the whole message."));
    case Cause::UncheckedUtf8: return problem(Kind::BadUtf8, QObject::tr("The string is not valid UTF-8."));
    case Cause::Misfit: return problem(Kind::BadValue, explainMisfit(item, *owner));
    case Cause::Unknown: return problem(Kind::Unknown, explainUnknown(item, *owner));
    case Cause::Overridden: return problem(Kind::Overridden, explainOverridden(item));
    case Cause::Missing:
        return problem(
            Kind::MissingField,
            QObject::tr("The required field %1 is missing.").arg(QString::fromStdString(missing->name)));
    case Cause::TooDeep: break;
    }
    return problem(
        Kind::TooDeep,
        QObject::tr("Messages nest more than %1 deep here, which is past the limit. The bytes are kept.")
            .arg(maxDepth));
}

} // namespace pg
