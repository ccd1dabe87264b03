#include "proto/document/check.h"
#include "proto/document/convert/transcode.h"
#include "proto/document/edit/changes.h"
#include "proto/document/edit/edit.h"
#include "proto/document/lens/natural_text.h"
#include "proto/document/place.h"
#include "proto/schema/literal.h"

namespace pg {
namespace {

/// Some bytes as a document of their own, read with the schemas of another node.
Node standalone(Rope bytes, Syntax syntax, const MessageType* type, const Node& like) {
    auto interpretation =
        std::make_shared<Interpretation>(Interpretation{like.interpretation()->schemas, type});
    return Node::root(Snapshot(std::move(bytes), syntax), std::move(interpretation));
}

/// Refuses content that is damaged, and if `isTyped` also what is merely wrong, as a person can still fix
/// that.
Status vet(const Node& content, bool isTyped) {
    const Result<CheckReport> report = check(content, {.mostListed = 100});
    PG_TRY(report);
    for (const Problem& problem : report->problems) {
        const bool isMistake =
            problem.kind == Problem::Kind::Unknown ||
            (problem.severity == Problem::Severity::Error && problem.kind != Problem::Kind::MissingField);
        if (problem.kind == Problem::Kind::Damage || (isTyped && isMistake))
            return Error{Error::Kind::Invalid, problem.message, problem.where};
    }
    return {};
}

/// For a bare value where a message's fields are needed.
Error notFields(const Node& message) {
    QString advice = QObject::tr("This holds a %1, so give its fields, as in `name: value`.")
                         .arg(QString::fromStdString(message.typeName()));
    if (const Node shown = shownValueOf(message); &shown.data() != &message.data())
        advice += ' ' + QObject::tr("Its value is at %1.").arg(QString::fromStdString(shown.path()));
    return placedAt(message, Error::invalid(advice));
}

Result<Value> converted(const Value& value, const FieldType& from, const Node& node) {
    const FieldType& to = node.valueType();
    if (isStringOrBytes(value.type) && isStringOrBytes(to.type))
        return Value{to.type, 0, value.bytes};
    if (!node.field() && !node.isElement() &&
        (value.type != ValueType::Token || node.syntax() == Syntax::Text))
        return node.syntax() == Syntax::Text && isNumeric(value.type)
                   ? Value{ValueType::Token, 0, formatValue(from, value)}
                   : value;
    if (value.type == to.type && (!to.enumeration || !from.enumeration ||
                                  to.enumeration->full_name() == from.enumeration->full_name()))
        return value;
    if (!node.field() && !node.isPresent() && !isBareList(node.syntax()) &&
        (node.syntax() == Syntax::Text) == (value.type == ValueType::Token))
        return value;
    return parseValue(to, isNumeric(value.type) ? formatValue(from, value) : value.bytes);
}

/// With no schema a value keeps its wire type, but that still leaves a choice of readings.
Result<Value> parseUndeclared(const Node& node, std::string_view text) {
    using enum ValueType;
    const bool isNew = !node.isPresent() && (!node.isElement() || node.parent().count() == 0);
    const Form form = node.data().item.form;
    if (isNew && form == Form::Token)
        return isToken(text) && (!isIdentifier(text) || parseNumber(Bool, text))
                   ? Value{Token, 0, std::string(text)}
                   : Value::ofString(std::string(text));
    Result<Value> first = parseValue(node.valueType(), text);
    if (first || node.syntax() == Syntax::Text)
        return first;
    for (const ValueType type : {Int64, Uint64, Bool, Fixed32, Sfixed32, Fixed64, Sfixed64, Double, Float}) {
        const bool isCandidate = isNew ? wireFormOf(type) == Form::Varint || type == Double
                                       : wireFormOf(type) == form && node.isGuess();
        if (const auto bits = isCandidate ? parseNumber(type, text) : std::nullopt)
            return Value{type, *bits};
    }
    return isNew ? Value::ofString(std::string(text)) : first;
}

} // namespace

Status Edit::setFromText(const Node& node, std::string_view text) {
    PG_TRY(admit(node));
    if (node.kind() == Node::Kind::Scalar) {
        const Result<Value> value =
            node.field() ? parseValue(node.valueType(), text) : parseUndeclared(node, text);
        return value ? set(node, *value) : placedAt(node, value.error());
    }
    if (const NaturalTextLens* lens = naturalReaderOf(node, text)) {
        const Status status = lens->setFromNaturalText(*this, node, text);
        return status ? status : placedAt(node, status.error());
    }
    if (node.kind() == Node::Kind::Message) {
        const Node typed =
            standalone(Rope(std::string(withoutBraces(text))), Syntax::Text, node.messageType(), node);
        if (const Status vetted = vet(typed, true); !vetted)
            return text.find_first_of(":{<") == std::string_view::npos ? notFields(node) : vetted;
        return assign(node, typed);
    }
    if (!node.field() || !QByteArrayView(text).trimmed().startsWith('['))
        return placedAt(
            node, Error::invalid(QObject::tr(
                      "Name an element, as in [0] or [+], or give a declared list whole, as in [1, 2].")));
    const Node typed = standalone(Rope(node.field()->textName + ": " + std::string(text)), Syntax::Text,
                                  node.field()->owner, node);
    PG_TRY(vet(typed, true));
    if (typed.children().size() > 1)
        return placedAt(node, Error::invalid(QObject::tr("Nothing may follow the list's closing bracket.")));
    return assign(node, typed.child(*node.field()));
}

Status Edit::assign(const Node& node, const Node& source) {
    PG_TRY(admit(node));
    const auto isCollection = [](const Node& n) {
        return n.kind() == Node::Kind::List || n.kind() == Node::Kind::Map;
    };
    if (node.kind() == Node::Kind::Damage || source.kind() == Node::Kind::Damage ||
        ((isCollection(node) || isCollection(source)) && node.kind() != source.kind()))
        return placedAt(
            node,
            Error::invalid(QObject::tr(
                "That does not fit here: one is a list, a map or damage, and the other is not the same.")));
    if (isCollection(node))
        return assignElements(node, source);
    if (!node.field() && !node.isPresent() && source.kind() == Node::Kind::Message)
        return assignMessage(node.asMessage(), source);
    if (node.kind() == Node::Kind::Message || source.kind() == Node::Kind::Message)
        return assignMessage(node, source);
    Result<Value> value = source.value();
    if (value)
        value = converted(*value, source.valueType(), node);
    return value ? set(node, *value) : placedAt(node, value.error());
}

Status Edit::assignMessage(const Node& node, const Node& source) {
    const MessageType* type = node.messageType() ? node.messageType() : source.messageType();
    const bool isBytes = node.kind() == Node::Kind::Scalar && isStringOrBytes(node.valueType().type);
    const bool sourceFits = source.messageType()
                                ? source.messageType()->fullName() == type->fullName()
                                : source.hasFields() || source.valueType().type == ValueType::Bytes;
    if (!sourceFits || (!node.hasFields() && !isBytes))
        return placedAt(node, Error::invalid(QObject::tr("This holds a %1, and cannot take a %2.")
                                                 .arg(QString::fromStdString(node.typeName()),
                                                      QString::fromStdString(source.typeName()))));

    const Syntax from = source.hasFields() ? source.body().syntax : Syntax::Wire;
    const Syntax to = isBytes ? Syntax::Wire : node.body().syntax;
    const Node content = standalone(source.bytes(), from, type, node);
    Rope body = content.bytes();
    if (from != to) {
        StringSink text;
        std::string wire;
        const Result<Losses> losses = to == Syntax::Text
                                          ? writeText(content, text, {.indent = m_changes->indentStep()})
                                          : writeWire(content, wire);
        PG_TRY(losses);
        if (!losses->empty())
            return losses->toError(content);
        body = Rope(to == Syntax::Text ? text.take() : std::move(wire));
    } else if (node.parent() && (to == Syntax::Text || node.valueType().type == ValueType::Group)) {
        // With no length around it, damage would spill into what follows.
        PG_TRY(vet(content, false));
    }
    return isBytes ? set(node, Value::ofBytes(body.toString())) : setBody(node, std::move(body));
}

Status Edit::assignElements(const Node& node, const Node& source) {
    const bool isMap = node.kind() == Node::Kind::Map;
    Status status;
    node.forEach([&](const Node& element) {
        if (const std::optional<Value> key = element.key(); !key || !source.find(*key).isPresent())
            status = remove(element);
        return status.ok();
    });
    const Count end = node.count();
    source.forEach([&](const Node& element) {
        if (status && !element.isOverridden())
            status =
                assign(isMap ? node.find(element.key().value_or(Value())) : node.newElement(end), element);
        return status.ok();
    });
    return status;
}

} // namespace pg
