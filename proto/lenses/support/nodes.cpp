#include "proto/lenses/support/nodes.h"

#include "proto/schema/literal.h"

#include <QLocale>

namespace pg {
namespace {
constexpr Offset shortTextBytes = 200;
} // namespace

std::string_view fieldNameOf(const Node& node) {
    return node && node.field() ? std::string_view(node.field()->descriptor->full_name())
                                : std::string_view();
}

std::string_view typeNameOf(const Node& node) {
    const MessageType* type = node.hasFields() ? node.messageType() : nullptr;
    return type ? std::string_view(type->fullName()) : std::string_view();
}

Node enclosing(const Node& node, std::string_view typeName) {
    Node around = node;
    while (around && typeNameOf(around) != typeName)
        around = around.parent();
    return around;
}

Node parentOf(const Node& node) {
    return node ? node.parent() : Node();
}

std::string keyOf(const Node& node) {
    const std::optional<Value> key = node ? node.key() : std::nullopt;
    return key ? key->bytes : std::string();
}

Node valueAt(const Node& map, std::string_view key) {
    return map.find(Value::ofString(std::string(key)));
}

std::vector<Node> elementsOf(const Node& list, Count most) {
    std::vector<Node> elements;
    const auto keep = [&](const Node& element) {
        if (!element.isOverridden())
            elements.push_back(element);
        return true;
    };
    list.forEach(keep, 0, most);
    return elements;
}

QString shortText(const Node& scalar) {
    if (!scalar || scalar.kind() != Node::Kind::Scalar)
        return {};
    const Result<Value> value = scalar.value(shortTextBytes + 1);
    if (!value)
        return QStringLiteral("?");
    return isStringOrBytes(value->type) ? shortText(value->bytes)
                                        : QString::fromStdString(formatValue(scalar.valueType(), *value));
}

QString shortText(std::string_view bytes) {
    std::string text;
    appendEscaped(text, bytes.substr(0, shortTextBytes), Escaping::Utf8, '\0');
    return QString::fromStdString(std::ssize(bytes) > shortTextBytes ? text + "…" : text);
}

QString listText(const Node& list) {
    constexpr Count most = 6;
    QStringList parts;
    for (const Node& element : elementsOf(list, most))
        parts << (element.key() ? shortText(keyOf(element)) : shortText(element));
    if (list.count() > most)
        parts << QStringLiteral("…");
    return parts.join(", ");
}

QString dotted(QStringList parts) {
    parts.removeAll(QString());
    return parts.join(QStringLiteral(" · "));
}

QString counted(Count count, const QString& one, const QString& many) {
    return QLocale().toString(qint64{count}) + ' ' + (count == 1 ? one : many);
}

QString counted(const Node& list, const QString& one, const QString& many) {
    if (list && list.isProvisional() && list.parent() && list.parent().range().size() > (1 << 16))
        return QLocale().toString(qint64{list.count()}) + "+ " + many;
    return counted(list.count(), one, many);
}

Link linkTo(const Node& node, QString label, QString detail) {
    return {std::move(label), std::move(detail), node.isPresent() ? node.path() : std::string(), {}};
}

Status setString(Edit& edit, const Node& scalar, std::string text) {
    if (!scalar || (scalar.isPresent() && scalar.string() == text))
        return {};
    return edit.set(scalar, {scalar.valueType().type, 0, std::move(text)});
}

Status replaceElements(Edit& edit, const Node& list, std::span<const Value> values) {
    const std::vector<Node> elements = elementsOf(list);
    for (std::size_t i = 0; i < std::max(elements.size(), values.size()); ++i) {
        if (i >= values.size())
            PG_TRY(edit.remove(elements[i]));
        else if (i >= elements.size())
            PG_TRY(edit.set(list.newElement(list.count()), values[i]));
        else if (const Result<Value> old = elements[i].value(); !old || *old != values[i])
            PG_TRY(edit.set(elements[i], values[i]));
    }
    return {};
}

Status removeFields(Edit& edit, const Node& message, std::span<const std::string_view> names) {
    for (const std::string_view name : names)
        if (const Node field = message.child(name); field.isPresent())
            PG_TRY(edit.remove(field));
    return {};
}

} // namespace pg
