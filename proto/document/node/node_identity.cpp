#include "proto/document/node/node_data.h"
#include "proto/syntax/framing.h"
#include "proto/syntax/text_reader.h"

namespace pg {

using Role = NodeData::Role;

const NodeShape& NodeData::shape() const {
    return lazyShape.get([this](NodeShape& shape) { resolveShape(*this, shape); });
}

const Level& NodeData::level() const {
    return lazyLevel.get([this](Level& level) {
        const Body body = shape().body.value_or(Body{});
        // Decoded bytes have been read whole already, and what is learnt of them does not outlive the node.
        level.scan(body, body.span.rope == &context->snapshot.bytes() ? context->effort : Effort::Full);
    });
}

std::shared_ptr<NodeData> makeChild(const NodeDataPtr& parent, Role role, const Item& item, bool isPresent) {
    auto child = std::make_shared<NodeData>(item);
    child->parent = parent;
    child->context = parent->context;
    child->role = role;
    child->isPresent = isPresent;
    child->depth = static_cast<std::int16_t>(parent->depth + (role == Role::Group ? 0 : 1));
    child->isInProvisional = parent->isInProvisional || !child->holder()->level().isComplete();
    if (!isPresent)
        child->item.value.data = "";
    return child;
}

Node Node::root(Snapshot snapshot, InterpretationPtr interpretation, Effort effort) {
    auto root = std::make_shared<NodeData>(Item());
    root->ownContext = std::make_shared<const NodeContext>(
        NodeContext{std::move(snapshot), std::move(interpretation), effort});
    root->context = root->ownContext.get();
    root->item.value = root->context->snapshot.bytes().span();
    root->item.end = root->item.value.end;
    root->item.form = Form::Bytes;
    return Node(std::move(root));
}

Node::Kind Node::kind() const {
    const Item& item = m_data->item;
    if (m_data->role == Role::Group)
        return item.type && item.type->isMap ? Kind::Map : Kind::List;
    if (item.type)
        return item.type->message || item.form == Form::Block ? Kind::Message : Kind::Scalar;
    if (item.form == Form::Damage)
        return Kind::Damage;
    if (m_data->shape().isMessage)
        return Kind::Message;
    return m_data->role == Role::Root ? Kind::List : Kind::Scalar;
}

const Snapshot& Node::snapshot() const {
    return m_data->context->snapshot;
}

const InterpretationPtr& Node::interpretation() const {
    return m_data->context->interpretation;
}

const FieldType* Node::field() const {
    return m_data->item.type;
}

std::string Node::name() const {
    const Item& item = m_data->unit().item;
    if (item.type)
        return item.type->name;
    if (item.name.starts_with('['))
        return '(' + compactName(item.name.substr(1, item.name.size() - 2)) + ')';
    if (!item.name.empty() || !isUnknown())
        return std::string(item.name);
    return std::to_string(item.number);
}

std::uint32_t Node::number() const {
    const Item& item = m_data->unit().item;
    return item.type ? item.type->number : item.number;
}

std::string Node::typeName() const {
    if (const MessageType* type = messageType())
        return type->name();
    if (field() && !hasFields() && !m_data->shape().elementType)
        return valueType().typeName();
    if (kind() == Kind::Damage)
        return {};
    if (m_data->role == Role::Root && interpretation()->type)
        return interpretation()->type->name();
    if (m_data->role == Role::Group && count() > 0)
        return at(0).typeName();
    if (const FieldType* element = m_data->shape().elementType)
        return "packed " + element->typeName();
    const bool isMessage = m_data->role == Role::Root || (hasFields() && m_data->item.form != Form::Group);
    return isMessage ? std::string(nameOf(ValueType::Message)) : valueType().typeName();
}

bool Node::isPresent() const {
    return m_data && m_data->unit().isPresent;
}

bool Node::isUnknown() const {
    // Not by kind(), which looks up the chosen reading by path, which needs this.
    const bool isDamage = m_data->role != Role::Group && m_data->item.form == Form::Damage;
    return !field() && m_data->parent && !isDamage && !isBareList(syntax());
}

bool Node::isOverridden() const {
    return m_data->unit().item.isOverridden;
}

bool Node::isGuess() const {
    return !field() && m_data->shape().isGuess;
}

Flaw Node::flaw() const {
    const Item& item = m_data->item.flaw == Flaw::None ? m_data->unit().item : m_data->item;
    if (m_data->isInProvisional && (item.flaw == Flaw::Unfinished || item.flaw == Flaw::UnclosedBlock))
        return Flaw::None;
    if (item.flaw == Flaw::None && item.form == Form::Record && m_data->isPresent &&
        !Framing::of(syntax()).isIntact(item))
        return Flaw::BadChecksum;
    return item.flaw;
}

Syntax Node::syntax() const {
    const NodeData* holder = m_data->holder();
    return holder ? holder->level().body().syntax : snapshot().syntax();
}

bool Node::isProvisional() const {
    return m_data->isInProvisional || (m_data->shape().body && !m_data->level().isComplete());
}

Node Node::scanned(Progress& progress) const {
    if (m_data->role == Role::Group) {
        const Node holder = Node(m_data->parent).scanned(progress);
        return holder ? holder.child(name()) : Node();
    }
    if (!m_data->shape().body)
        return *this;
    const auto copy = std::make_shared<const NodeData>(*m_data);
    const Body whole = copy->shape().body.value_or(Body{});
    progress.start(whole.span.size());
    const Level& level =
        copy->lazyLevel.get([&](Level& fresh) { fresh.scan(whole, Effort::Full, progress); });
    return level.isComplete() ? Node(copy) : Node();
}

Body Node::body() const {
    return m_data->shape().body.value_or(Body{});
}

} // namespace pg
