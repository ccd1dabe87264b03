#include "proto/document/edit/draft.h"

#include "proto/document/edit/text_layout.h"
#include "proto/schema/literal.h"
#include "proto/syntax/framing.h"
#include "proto/syntax/wire_writer.h"

namespace pg {
namespace {

/// Equal for two nodes of one parent that cannot both be there.
std::string identityOf(const NodeData& data) {
    if (data.isMapEntry())
        return std::to_string(data.newName->bits) + ':' + data.newName->bytes;
    if (data.role == NodeData::Role::Element)
        return std::to_string(reinterpret_cast<std::uintptr_t>(&data));
    if (data.item.type && !data.item.type->isRepeated)
        return "group " + std::to_string(data.item.type->group);
    return borrow(data).name();
}

} // namespace

Draft& Draft::child(const Node& node) {
    Draft*& known = m_byIdentity[identityOf(node.data())];
    if (known && known->m_node.field() != node.field())
        *known = Draft(node);
    if (known)
        return *known;
    known = &m_children.emplace_back(node);
    if (node.data().isMapEntry())
        known->child(node.child(node.field()->message->keyField())).setValue(*node.data().newName);
    return *known;
}

void Draft::dropRivalOf(const NodeData& member) {
    if (const auto rival = m_byIdentity.extract(identityOf(member)))
        m_children.remove_if([&](const Draft& draft) { return &draft == rival.mapped(); });
}

void Draft::setValue(Value value) {
    *this = Draft(m_node);
    m_value = std::move(value);
}

void Draft::setBody(std::string body) {
    *this = Draft(m_node);
    m_body = std::move(body);
}

std::vector<const Draft*> Draft::childrenByNumber() const {
    std::vector<const Draft*> ordered;
    for (const Draft& child : m_children)
        ordered.push_back(&child);
    std::ranges::stable_sort(ordered, {},
                             [](const Draft* draft) { return draft->m_node.data().item.number; });
    return ordered;
}

std::string Draft::encodeChildren(std::string_view step, Syntax syntax) const {
    std::string encoded;
    for (const Draft* child : childrenByNumber())
        encoded.append(syntax == Syntax::Text && !encoded.empty() ? "\n" : "")
            .append(child->encodeField(step));
    return encoded;
}

std::string Draft::encodeBody(std::string_view step) const {
    const Syntax syntax = m_node.body().syntax;
    const std::string added = encodeChildren(step, syntax);
    return m_body + (syntax == Syntax::Text && !m_body.empty() && !added.empty() ? "\n" : "") + added;
}

Value Draft::value(std::string_view step) const {
    if (!m_body.empty() || !m_children.empty())
        return Value::ofBytes((m_value ? m_value->bytes : "") + encodeBody(step));
    return m_value ? *m_value : m_node.valueType().defaultValue();
}

std::string Draft::encodeElement(std::string_view step) const {
    const bool isText = m_node.syntax() == Syntax::Text;
    if (m_node.kind() == Node::Kind::Message && !m_value)
        return isText ? plainBlock(encodeBody(step), step) : encodeBody(step);
    Value scalar = value(step);
    if (isText)
        return formatLiteral(m_node.valueType(), scalar);
    if (isNumeric(scalar.type))
        appendWireNumber(scalar.bytes, scalar.type, scalar.bits);
    return std::move(scalar.bytes);
}

std::string Draft::encodeField(std::string_view step) const {
    const Item& item = m_node.data().item;
    const Syntax syntax = m_node.syntax();
    std::string encoded;
    if (m_node.data().role == NodeData::Role::Group) {
        if (syntax == Syntax::Text || !item.type || !item.type->isPacked)
            return encodeChildren(step, syntax);
        std::string run;
        for (const Draft& element : m_children)
            run += element.encodeElement(step);
        appendWireField(encoded, item.number, Form::Bytes, run);
        return encoded;
    }
    std::string payload = encodeElement(step);
    if (syntax == Syntax::Text)
        return (item.type ? item.type->textName : std::string(item.name)) +
               (payload.starts_with('{') ? " " : ": ") + payload;
    if (isStream(syntax)) {
        const Rope record(std::move(payload));
        return Framing::of(syntax).frame(record.span());
    }
    if (isBareList(syntax))
        return payload;
    if (item.type && item.type->owner->isMessageSet())
        appendMessageSetItem(encoded, item.number, payload);
    else
        appendWireField(encoded, item.number, item.type || !m_value ? item.form : wireFormOf(m_value->type),
                        payload);
    return encoded;
}

} // namespace pg
