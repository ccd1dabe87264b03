#include "proto/query/table/cell.h"

#include "proto/document/convert/transcode.h"
#include "proto/document/scan/wrappers.h"
#include "proto/document/summary.h"
#include "proto/query/elements.h"
#include "proto/query/shown_value.h"
#include "proto/query/text_like.h"
#include "proto/schema/literal.h"

namespace pg {
namespace {

constexpr std::string_view base64Prefix = "base64:";

Node oneStepInside(const Node& node) {
    if (!node.isPresent() || node.kind() != Node::Kind::Message)
        return {};
    const Node member = activeMember(node);
    return member ? member : wrappedList(node);
}

/// As a feature without a list is, which is how many record files say that a value is missing.
bool isOneofWithoutMember(const Node& node) {
    const MessageType* type = node.kind() == Node::Kind::Message ? node.messageType() : nullptr;
    return type && isOnlyOneof(*type) && node.children().empty();
}

Cell cellOf(const Node& node, const Column& column) {
    Cell cell{node, node};
    while (const Node inner = oneStepInside(cell.value))
        cell.value = inner;
    if (!node || &cell.value.data() != &node.data())
        return cell;
    cell.isVacant = node.isPresent() && isOneofWithoutMember(node);
    if (cell.isVacant || !node.isPresent()) {
        for (const std::string& name : column.usualInside) {
            if (const Node inner = cell.value.child(name))
                cell.value = inner;
        }
    }
    return cell;
}

std::string spellScalar(const FieldType& field, const Value& value) {
    if (!isStringOrBytes(value.type) || (isTextLike(value.bytes) && !value.bytes.starts_with(base64Prefix)))
        return shownValue(field, value);
    return std::string(base64Prefix) + QByteArray::fromStdString(value.bytes).toBase64().toStdString();
}

std::string withoutBase64(std::string_view text) {
    if (!text.starts_with(base64Prefix))
        return std::string(text);
    const QByteArray encoded = QByteArrayView(text.substr(base64Prefix.size())).toByteArray();
    const auto decoded = QByteArray::fromBase64Encoding(encoded, QByteArray::AbortOnBase64DecodingErrors);
    return decoded ? decoded.decoded.toStdString() : std::string(text);
}

/// Text format escapes the line feeds in strings, so every one that is left is layout.
std::string onOneLine(const Node& node) {
    std::string line;
    bool isIndent = true;
    for (const char c : textForReading(node)) {
        if (!isIndent || c != ' ')
            line += c == '\n' ? ' ' : c;
        isIndent = c == '\n' || (isIndent && c == ' ');
    }
    if (line.ends_with(' '))
        line.pop_back();
    return line;
}

/// A list may hold thousands, so this makes no nodes.
std::string literalOfNumbers(const Elements& numbers) {
    const FieldType& field = *numbers.list().field();
    std::string text = "[";
    numbers.forEach(0, numbers.count(), [&](const Item& item, Count index) {
        text += index > 0 ? ", " : "";
        if (const std::optional<std::uint64_t> bits = readBits(item, field))
            appendToken(text, field, *bits);
        else
            text += numbers.list().at(index).bytes().toString();
    });
    return text += ']';
}

std::string literalOf(const Node& node) {
    if (node.kind() == Node::Kind::Message)
        return '{' + onOneLine(node) + '}';
    if (node.kind() == Node::Kind::Scalar) {
        const Result<Value> value = node.value();
        return value ? formatLiteral(node.valueType(), *value) : node.bytes().toString();
    }
    if (node.field() && isNumeric(node.field()->type))
        return literalOfNumbers(Elements(node));
    std::string elements;
    node.forEach([&](const Node& element) {
        if (!element.isOverridden())
            elements +=
                (elements.empty() ? "" : ", ") + literalOf(element.entry() ? element.entry() : element);
        return true;
    });
    return '[' + elements + ']';
}

bool looksLikeListOf(const FieldType& field, std::string_view text) {
    if (!isStringOrBytes(field.type))
        return text.starts_with('[');
    return text == "[]" || (text.starts_with("[\"") && text.ends_with("\"]"));
}

Status setList(Edit& edit, const Node& list, const Node& single, std::string_view text) {
    const FieldType& field = list.valueType();
    if (looksLikeListOf(field, text))
        return edit.setFromText(list, text);
    if (single.kind() != Node::Kind::List)
        return edit.setFromText(single, withoutBase64(text));
    const std::string element = isStringOrBytes(field.type)
                                    ? formatLiteral(field, Value{field.type, 0, withoutBase64(text)})
                                    : std::string(text);
    return edit.setFromText(list, '[' + element + ']');
}

} // namespace

Node Cell::single() const {
    const bool isWrapped = value && value.kind() == Node::Kind::List && &value.data() != &node.data();
    if (!isWrapped || value.count() > 1 || value.valueType().message)
        return value;
    return value.count() == 1 ? value.at(0) : value.newElement(0);
}

bool Cell::hasValue() const {
    if (!node || node.isPresent())
        return node && node.kind() != Node::Kind::Damage && !isVacant;
    return node.kind() == Node::Kind::Scalar && node.field() && !node.field()->hasPresence &&
           !node.isElement() && node.parent().isPresent();
}

std::string Cell::text() const {
    if (!hasValue())
        return {};
    if (const std::optional<Value> key = isKey ? node.key() : std::nullopt)
        return spellScalar(FieldType::plain(key->type), *key);
    const Node shown = single();
    if (shown.isElement() && !shown.isPresent())
        return "[]";
    if (shown.kind() != Node::Kind::Scalar)
        return literalOf(shown);
    const Result<Value> read = shown.value();
    return read ? spellScalar(shown.valueType(), *read) : shown.bytes().toString();
}

bool Cell::isFreeText() const {
    if (const std::optional<Value> key = isKey ? node.key() : std::nullopt)
        return !isNumeric(key->type);
    const Node shown = single();
    return shown && shown.kind() == Node::Kind::Scalar &&
           (!isNumeric(shown.valueType().type) || !shown.value(0));
}

Status Cell::setText(Edit& edit, std::string_view newText) const {
    if (newText == text())
        return {};
    if (!node || node.kind() == Node::Kind::Damage)
        return Error::invalid(QObject::tr("This row has no place for a value in that column."));
    if (isKey) {
        const Result<Value> key =
            parseValue(node.parent().field()->message->keyField(), withoutBase64(newText));
        return withPathOf(node, key ? edit.rename(node, *key) : key.error());
    }
    if (newText.empty() && !isFreeText())
        return clear(edit);
    if (value.kind() == Node::Kind::List)
        return withPathOf(node, setList(edit, value, single(), newText));
    return withPathOf(node, edit.setFromText(value, withoutBase64(newText)));
}

Status Cell::clear(Edit& edit) const {
    return node.isPresent() ? withPathOf(node, edit.remove(node)) : Status();
}

std::optional<std::string> Cell::testFor(const Column& column, bool isOfMap) const {
    constexpr Offset longestLiteral = 1000;
    if (const std::optional<Value> key = isKey ? node.key() : std::nullopt)
        return "key=" + formatLiteral(FieldType::plain(key->type), *key);
    const Node shown = single();
    if (!hasValue() || shown.kind() != Node::Kind::Scalar || shown.approximateLength() > longestLiteral)
        return std::nullopt;
    return column.pathInTests(isOfMap) + '=' + literalOf(shown);
}

Cell RowReader::cell(const Column& column) {
    if (column.kind == Column::Kind::Key)
        return m_row.entry() ? Cell{m_row, m_row, true} : Cell();
    Node node;
    if (!column.custom)
        node = follow(column.steps);
    else if (const Result<Node> found = column.custom->first(m_row, true))
        node = *found;
    return cellOf(node, column);
}

Node RowReader::follow(const std::vector<Column::Step>& steps) {
    Node node = m_row;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (i >= m_trail.size() || m_trail[i].first != steps[i]) {
            const auto* key = std::get_if<Value>(&steps[i]);
            m_trail.resize(i);
            m_trail.emplace_back(steps[i],
                                 key ? node.find(*key) : node.child(std::get<std::string>(steps[i])));
        }
        node = m_trail[i].second;
    }
    return node;
}

std::vector<std::string> namesInside(const Node& node) {
    std::vector<std::string> names;
    for (Node inner = oneStepInside(node); inner; inner = oneStepInside(inner))
        names.push_back(inner.name());
    return names;
}

} // namespace pg
