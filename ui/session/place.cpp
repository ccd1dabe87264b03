#include "ui/session/place.h"

#include "proto/document/path/path.h"
#include "proto/document/summary.h"

namespace pg {
namespace {

bool isBeyondPaths(const Node& node) {
    return node.isOverridden() || node.kind() == Node::Kind::Damage;
}

Node sameElementIn(const Node& list, const Node& element) {
    if (!element.isPresent())
        return element.key() ? list.find(*element.key()) : list.newElement(element.index());
    return element.index() < list.count() ? list.at(element.index()) : Node();
}

Node sameChildIn(const Node& parent, const Node& child) {
    if (child.isElement())
        return sameElementIn(parent, child);
    const Node message = parent.hasFields() ? parent : parent.asMessage();
    if (!message.hasFields())
        return {};
    if (!child.isPresent())
        return child.field() ? message.child(child.name()) : message.newField(child.name());
    if (child.field() && !isBeyondPaths(child))
        return message.child(child.name());
    for (const Node& sibling : message.children()) {
        if (sibling.range().begin == child.range().begin && sibling.name() == child.name() &&
            sibling.isOverridden() == child.isOverridden())
            return sibling;
    }
    return {};
}

} // namespace

Place Place::of(const Node& node) {
    const bool hasNoPath = std::ranges::any_of(lineageOf(node), isBeyondPaths);
    return {node.path(), hasNoPath ? node.range().begin : -1};
}

Node Place::find(const Node& root) const {
    if (offset >= 0)
        return offset < root.snapshot().bytes().size() ? root.locate(offset) : root;
    const Result<Node> node = nodeAt(root, path, true);
    return node ? *node : Node();
}

bool shareSnapshot(const Node& one, const Node& other) {
    return one.snapshot().bytes().isSameAs(other.snapshot().bytes());
}

std::vector<Node> lineageOf(const Node& node) {
    std::vector<Node> lineage;
    for (Node at = node; at.parent(); at = at.parent())
        lineage.push_back(at);
    std::ranges::reverse(lineage);
    return lineage;
}

Node sameNodeUnder(const Node& root, const Node& node) {
    Node same = root;
    for (const Node& step : lineageOf(node))
        same = same ? sameChildIn(same, step) : same;
    return same;
}

Node withFullEffort(const Node& node, Progress& progress) {
    Node same = Node::root(node.snapshot(), node.interpretation()).scanned(progress);
    for (const Node& step : lineageOf(node)) {
        same = same ? sameChildIn(same, step) : same;
        same = same ? same.scanned(progress) : same;
    }
    return same;
}

Node shownValueOf(const Node& node) {
    Node shown = node;
    while (shown.isPresent()) {
        const Node member = activeMember(shown);
        const Node inner = member ? member : wrappedList(shown);
        if (!inner)
            break;
        shown = inner;
    }
    return shown;
}

std::vector<Node> nodesOnRowOf(const Node& node) {
    if (!node.parent())
        return {node};
    const std::vector<Node> lineage = lineageOf(shownValueOf(node));
    return {lineage.begin() + std::ssize(lineageOf(node)) - 1, lineage.end()};
}

void Selection::add(Node node) {
    m_parts.push_back({std::move(node)});
}

void Selection::addElements(Node list, Count from, Count to) {
    if (from < to)
        m_parts.push_back({std::move(list), from, to});
}

Count Selection::count() const {
    Count total = 0;
    for (const Part& part : m_parts)
        total += part.from < 0 ? 1 : part.to - part.from;
    return total;
}

Node Selection::first() const {
    if (empty())
        return {};
    const Part& part = m_parts.front();
    return part.from < 0 ? part.node : part.node.at(part.from);
}

std::vector<Node> Selection::nodes() const {
    std::vector<Node> all;
    const auto keep = [&](const Node& node) {
        all.push_back(node);
        return true;
    };
    for (const Part& part : m_parts) {
        if (part.from < 0)
            keep(part.node);
        else
            part.node.forEach(keep, part.from, part.to);
    }
    return all;
}

std::vector<Range> Selection::indexesIn(const Node& list) const {
    std::vector<Range> all;
    for (const auto& [node, from, to] : m_parts) {
        const Node holder = from < 0 ? node.parent() : node;
        if (!list.hasElements() || !holder || holder.path() != list.path())
            return {};
        all.push_back(from < 0 ? Range{node.index(), node.index() + 1} : Range{from, to});
    }
    return all;
}

Selection Selection::under(const Node& root) const {
    Selection same;
    for (const Part& part : m_parts) {
        if (Node node = sameNodeUnder(root, part.node))
            same.m_parts.push_back({std::move(node), part.from, part.to});
    }
    return same;
}

} // namespace pg
