#include "proto/document/place.h"

#include "proto/document/node/node_data.h"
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

std::optional<Range> loneChangeAmong(const Node& one, const Node& other, Range indexes) {
    if (indexes.empty() || one.count() < indexes.end || other.count() < indexes.end ||
        one.field() != other.field())
        return std::nullopt;
    const auto bytesIn = [&](const Node& list) {
        return list.snapshot().bytes().span().sub(list.at(indexes.begin).range().begin,
                                                  list.at(indexes.end - 1).range().end);
    };
    const Span ours = bytesIn(one);
    const Span theirs = bytesIn(other);
    const Offset shared = ours.sharedStart(theirs);
    if (shared == ours.size() && shared == theirs.size())
        return Range();

    const NodeData& list = other.data();
    Count index = -1;
    const Offset at = std::min(theirs.begin + shared, theirs.end - 1);
    list.elementLevel().forEachAround({&at, 1}, [&](const Item& item, Count found, std::span<const Offset>) {
        index = item.value.rope == theirs.rope && list.elementSlot().matches(item) ? found : -1;
    });
    if (!indexes.contains(index))
        return std::nullopt;
    const auto after = [&](const Node& side, const Span& bytes) {
        return bytes.sub(side.at(index).range().end, bytes.end);
    };
    // A token that got shorter ends just before the first difference.
    return after(one, ours).hasSameBytes(after(other, theirs))
               ? std::optional(Range{std::max(indexes.begin, index - 1), index + 1})
               : std::nullopt;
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

Node renamedNode(const Node& root, const Node& node) {
    Node same = root;
    for (const Node& step : lineageOf(node)) {
        // A field that occurs once may have become a list, or the other way round.
        if (!step.isElement() && same.kind() == Node::Kind::List)
            same = same.count() > 0 ? same.at(0) : same;
        const Node next =
            step.isElement() ? same.at(step.index()) : same.child(std::to_string(step.number()));
        same = next ? next : same;
    }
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

} // namespace pg
