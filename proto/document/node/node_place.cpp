#include "proto/document/node/node_data.h"
#include "proto/schema/literal.h"
#include "proto/syntax/text_lines.h"

namespace pg {
namespace {

/// From the first of a list's elements to the last, in whichever rope they are.
Span extentOfGroup(const NodeData& group) {
    const Level& level = group.elementLevel();
    const SlotKey key = group.elementSlot();
    Span extent{nullptr, 0, 0, ""};
    level.forEachElement(key, 0, [&](const Item& first) {
        extent = {first.value.rope, first.isInRun() ? first.run : first.begin, first.end};
        return false;
    });
    level.forEachElement(key, std::max<Count>(0, level.slot(key).elements - 1), [&](const Item& last) {
        extent.end = last.end;
        return false;
    });
    return extent;
}

Span extentOf(const NodeData& data) {
    if (data.role == NodeData::Role::Group)
        return extentOfGroup(data);
    const Item& item = data.item;
    return data.isPresent ? Span{item.value.rope, item.begin, item.end} : Span{nullptr, 0, 0, ""};
}

void appendPath(std::string& path, const NodeData& data, bool withIndexes) {
    if (!data.parent)
        return;
    appendPath(path, *data.parent, withIndexes);
    const Node node = borrow(data);
    if (data.role != NodeData::Role::Element) {
        if (!data.isMapValue() && !node.name().empty())
            path += (path.empty() ? "" : ".") + node.name();
    } else if (!withIndexes) {
        return;
    } else if (data.isMapEntry()) {
        const Value key = data.isPresent ? readKey(data.item) : *data.newName;
        path += '[' + formatLiteral(data.item.type->message->keyField(), key) + ']';
    } else {
        // A first index picks an occurrence of an unknown field, so its packed numbers take a second.
        if (data.parent->role == NodeData::Role::Single && !data.parent->item.type)
            path += "[0]";
        path += '[' + std::to_string(data.index) + ']';
    }
}

} // namespace

Node Node::parent() const {
    return Node(m_data->unit().parent);
}

Node Node::rootNode() const {
    const NodeDataPtr* top = &m_data;
    while ((*top)->parent)
        top = &(*top)->parent;
    return Node(*top);
}

bool Node::isElement() const {
    return m_data->unit().role == NodeData::Role::Element;
}

Count Node::index() const {
    return m_data->unit().index;
}

int Node::depth() const {
    return m_data->depth;
}

std::optional<Value> Node::key() const {
    const NodeData& unit = m_data->unit();
    if (!unit.isMapEntry())
        return std::nullopt;
    return unit.isPresent ? readKey(unit.item) : *unit.newName;
}

Node Node::entry() const {
    return m_data->isMapValue() ? Node(m_data->parent) : Node();
}

std::string Node::path() const {
    std::string path;
    appendPath(path, *m_data, true);
    return path.empty() ? "." : path;
}

std::string Node::fieldPath() const {
    std::string path;
    appendPath(path, *m_data, false);
    return path.empty() ? "." : path;
}

Range Node::range() const {
    const Span extent = extentOf(m_data->unit());
    if (extent.rope == &snapshot().bytes())
        return extent.range();
    const Range outer = parent().valueRange();
    return extent.rope ? outer : Range{outer.end, outer.end};
}

Range Node::valueRange() const {
    const Span& value = m_data->item.value;
    return m_data->role != NodeData::Role::Group && value.rope == &snapshot().bytes() ? value.range()
                                                                                      : range();
}

Offset Node::size() const {
    const NodeData& unit = m_data->unit();
    if (unit.role == NodeData::Role::Group)
        return unit.elementLevel().slot(unit.elementSlot()).bytes;
    Offset size = extentOf(unit).size();
    if (unit.item.hasParts) {
        for (const Item& part : unit.holder()->level().keptItems())
            size += part.type == unit.item.type && part.isMerged ? part.range().size() : 0;
    }
    return size;
}

bool Node::hasSameBytes(const Node& other) const {
    const auto whole = [](const NodeData& data) {
        Span extent = extentOf(data.unit());
        if (data.item.hasParts)
            extent.begin = std::min(extent.begin, borrow(data).body().span.begin);
        return extent;
    };
    return whole(*m_data).hasSameBytes(whole(*other.m_data));
}

std::string Node::comment() const {
    const NodeData& unit = m_data->unit();
    if (syntax() != Syntax::Text || !unit.isPresent || !unit.parent || unit.role == NodeData::Role::Group)
        return {};
    return TextLines(snapshot().bytes()).commentOf(unit.item);
}

} // namespace pg
