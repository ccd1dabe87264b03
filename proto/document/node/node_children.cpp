#include "proto/document/node/node_data.h"
#include "proto/schema/literal.h"
#include "proto/syntax/text_reader.h"

#include <charconv>

namespace pg {
namespace {

Item absentItem(const FieldType& field) {
    Item item;
    item.type = &field;
    item.number = field.number;
    item.form = field.form;
    return item;
}

/// A node for a slot as a whole, or for a field that is not there; it has to own its name.
std::shared_ptr<NodeData> makeNamed(const NodeDataPtr& parent, NodeData::Role role, const SlotKey& key,
                                    bool isPresent) {
    if (key.type)
        return makeChild(parent, role, absentItem(*key.type), isPresent);
    auto child = makeChild(parent, role, Item(), isPresent);
    child->newName = std::make_shared<const Value>(Value::ofString(key.name));
    child->item.name = child->newName->bytes;
    child->item.number = key.number;
    child->item.form = key.name.empty() ? Form::Varint : Form::Token;
    return child;
}

Node makeElement(const NodeDataPtr& list, const Item& item, Count index) {
    auto element = makeChild(list, NodeData::Role::Element, item);
    element->index = index;
    const Node node(std::move(element));
    return node.data().isMapEntry() ? node.child(item.type->message->valueField()) : node;
}

/// An unknown field that occurs once stands alone, as it is most likely singular.
Node makeSlotNode(const NodeDataPtr& parent, const Level::Slot& slot) {
    if (slot.key.type || slot.elements != 1 || slot.hasRuns)
        return Node(makeNamed(parent, NodeData::Role::Group, slot.key, slot.elements > 0 || slot.hasRuns));
    Node single;
    parent->level().forEachElement(slot.key, 0, [&](const Item& item) {
        single = Node(makeChild(parent, NodeData::Role::Single, item));
        return false;
    });
    return single;
}

/// The node that stands for an item of a node's level, unless that merges into a later one.
Node nodeOfItem(const Node& holder, const Item& item, Count index) {
    const NodeDataPtr& data = holder.shared();
    if (isBareList(data->level().body().syntax))
        return makeElement(data, item, index);
    if (item.form == Form::Damage || (item.type && !item.type->isRepeated))
        return Node(makeChild(data, NodeData::Role::Single, item));
    const Node slot = makeSlotNode(data, data->level().slot(SlotKey::of(item)));
    return slot.data().role == NodeData::Role::Group && item.form != Form::EmptyRun
               ? makeElement(slot.shared(), item, index)
               : slot;
}

std::optional<SlotKey> unknownSlotNamed(std::string_view name, Syntax syntax) {
    if (syntax == Syntax::Text) {
        if (name.starts_with('(') && name.ends_with(')'))
            return SlotKey{nullptr, 0, '[' + std::string(name.substr(1, name.size() - 2)) + ']'};
        return name.empty() ? std::nullopt : std::optional(SlotKey{nullptr, 0, std::string(name)});
    }
    constexpr std::uint32_t largestNumber = (1U << 29) - 1;
    std::uint32_t number = 0;
    const char* end = name.data() + name.size();
    if (std::from_chars(name.data(), end, number).ptr != end || number == 0 || number > largestNumber)
        return std::nullopt;
    return SlotKey{nullptr, number};
}

} // namespace

bool Node::hasFields() const {
    if (!m_data || m_data->role == NodeData::Role::Group)
        return false;
    if (const FieldType* declared = field();
        declared && !declared->message && declared->type != ValueType::Bytes)
        return false;
    const std::optional<Body>& inside = m_data->shape().body;
    return inside && !isBareList(inside->syntax);
}

const MessageType* Node::messageType() const {
    return hasFields() ? body().type : nullptr;
}

std::vector<Node> childrenOf(const NodeDataPtr& message,
                             const std::function<bool(const FieldType&)>& isWanted) {
    std::vector<Node> nodes;
    const Level& level = message->level();
    for (const Level::Slot& slot : level.allSlots()) {
        const FieldType* field = slot.key.type;
        if (field && isWanted && !isWanted(*field))
            continue;
        if (field ? field->isRepeated : slot.key != SlotKey{nullptr, damageSlot}) {
            nodes.push_back(makeSlotNode(message, slot));
            continue;
        }
        for (const Item& item : level.keptItems()) {
            if (slot.key.matches(item) && !item.isMerged)
                nodes.emplace_back(makeChild(message, NodeData::Role::Single, item));
        }
    }
    return nodes;
}

std::vector<Node> Node::children() const {
    return hasFields() ? childrenOf(m_data, {}) : std::vector<Node>();
}

Node Node::child(const FieldType& field) const {
    if (field.isRepeated)
        return makeSlotNode(m_data, m_data->level().slot({&field}));
    const Item* winner = m_data->level().winner(field);
    return Node(
        makeChild(m_data, NodeData::Role::Single, winner ? *winner : absentItem(field), winner != nullptr));
}

Node Node::child(std::string_view name) const {
    if (!hasFields())
        return {};
    const Level& level = m_data->level();
    const MessageType* type = level.body().type;
    const FieldType* declared = type ? type->byName(name) : nullptr;
    if (declared && level.body().syntax != Syntax::Text)
        return child(*declared);
    if (const auto numbered = type && !declared ? unknownSlotNamed(name, Syntax::Wire) : std::nullopt)
        declared = type->byNumber(numbered->number);

    // A value that does not fit its declaration is unknown. A number prefers it, since the other has a name
    // too.
    Node known = declared ? child(*declared) : Node();
    if (known.isPresent() && declared->name == name)
        return known;
    if (const std::optional<SlotKey> key = unknownSlotNamed(name, level.body().syntax)) {
        if (const Level::Slot slot = level.slot(*key); slot.elements > 0 || slot.hasRuns)
            return makeSlotNode(m_data, slot);
    }
    return known;
}

Node Node::newField(std::string_view name) const {
    const std::optional<SlotKey> key = hasFields() ? unknownSlotNamed(name, body().syntax) : std::nullopt;
    if (!key)
        return {};
    if (!key->name.empty()) {
        const Rope line(key->name + ":0");
        if (Field read; !TextReader(line.span()).next(read) || read.name != key->name)
            return {};
    }
    return Node(makeNamed(m_data, NodeData::Role::Single, *key, false));
}

Node Node::anyPayload() const {
    const MessageType* type = messageType();
    return type && type->isAny() ? child(*type->byNumber(2)) : Node();
}

Node Node::asMessage() const {
    if (!isUnknown() || hasFields() || m_data->role == NodeData::Role::Group ||
        (isPresent() && m_data->item.form != Form::Bytes))
        return *this;
    auto copy = std::make_shared<NodeData>(*m_data);
    copy->isForcedMessage = true;
    copy->item.form = syntax() == Syntax::Text ? Form::Block : Form::Bytes;
    return Node(std::move(copy));
}

bool Node::hasElements() const {
    if (!m_data || m_data->role == NodeData::Role::Group)
        return m_data != nullptr;
    if (field() && field()->type != ValueType::Bytes)
        return false;
    const std::optional<Body>& inside = m_data->shape().body;
    return inside && isBareList(inside->syntax);
}

Count Node::count() const {
    return hasElements() ? m_data->elementLevel().slot(m_data->elementSlot()).elements : 0;
}

Node Node::at(Count index) const {
    Node element;
    const auto keep = [&](const Node& found) {
        element = found;
        return false;
    };
    if (index >= 0)
        forEach(keep, index, index + 1);
    return element;
}

bool forEachWanted(const NodeDataPtr& list, Range indexes, const std::function<bool(const Item&)>& isWanted,
                   const std::function<bool(const Node&)>& visit) {
    bool goOn = true;
    Count index = indexes.begin;
    if (index < indexes.end) {
        list->elementLevel().forEachElement(list->elementSlot(), index, [&](const Item& item) {
            goOn = (isWanted && !isWanted(item)) || visit(makeElement(list, item, index));
            return goOn && ++index < indexes.end;
        });
    }
    return goOn;
}

bool Node::forEach(const std::function<bool(const Node&)>& visit, Count from, Count to) const {
    return !hasElements() || forEachWanted(m_data, {from, to}, {}, visit);
}

Node Node::find(const Value& key) const {
    if (!m_data || kind() != Kind::Map)
        return {};
    const FieldType& map = *field();
    Value typed = key;
    if (isStringOrBytes(key.type) == isStringOrBytes(map.message->keyField().type) &&
        key.type != ValueType::Token)
        typed.type = map.message->keyField().type;
    if (const auto found = m_data->elementLevel().findEntry(map, typed))
        return makeElement(m_data, found->first, found->second);
    auto entry = makeChild(m_data, NodeData::Role::Element, absentItem(map), false);
    entry->index = count();
    entry->newName = std::make_shared<const Value>(std::move(typed));
    return Node(std::move(entry)).child(map.message->valueField());
}

Node Node::newElement(Count index) const {
    if (!m_data || kind() == Kind::Map)
        return {};
    if (!hasElements() || index < 0 || index > count())
        return {};
    auto element = makeNamed(m_data, NodeData::Role::Element, m_data->elementSlot(), false);
    element->index = index;
    // With no declaration, it takes after its neighbour.
    if (const Node neighbour = element->item.type ? Node() : at(std::min(index, count() - 1));
        neighbour && neighbour.kind() != Kind::Damage)
        element->item.form = neighbour.data().item.form;
    if (isStream(m_data->elementLevel().body().syntax))
        element->item.form = Form::Record;
    return Node(std::move(element));
}

Node Node::newOccurrence() const {
    const Node occurrences(
        makeNamed(m_data->parent, NodeData::Role::Group, SlotKey::of(m_data->item), isPresent()));
    return occurrences.newElement(occurrences.count());
}

void locateIn(const Node& node, const Rope& space, std::span<const Offset> offsets,
              const std::function<void(const Node&)>& visit) {
    auto next = offsets.begin();
    // A message may be merged from thousands of parts, and is scanned once for them all.
    std::map<const FieldType*, Node> merged;
    const auto enter = [&](const Item& item, Count index, std::span<const Offset> some) {
        const auto end = next + std::ssize(some);
        for (; next != end && *next < (item.isInRun() ? item.run : item.begin); ++next)
            visit(node);
        if (next == end)
            return;
        if (item.isMerged && !merged.contains(item.type))
            merged[item.type] = node.child(*item.type);
        locateIn(item.isMerged ? merged[item.type] : nodeOfItem(node, item, index), space,
                 {std::exchange(next, end), end}, visit);
    };
    if (const std::optional<Body>& body = node.data().shape().body; body && body->span.rope == &space)
        node.data().level().forEachAround(offsets, std::cref(enter));
    for (; next != offsets.end(); ++next)
        visit(node);
}

Node Node::locate(Offset at) const {
    Node found;
    locate({&at, 1}, [&](const Node& node) { found = node; });
    return found;
}

void Node::locate(std::span<const Offset> ascending, const std::function<void(const Node&)>& visit) const {
    locateIn(*this, snapshot().bytes(), ascending, visit);
}

} // namespace pg
