#include "proto/document/selection.h"

#include "proto/document/place.h"

namespace pg {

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
    std::ignore = forEach([&](const Node& node) {
        all.push_back(node);
        return Status();
    });
    return all;
}

Status Selection::forEach(const std::function<Status(const Node&)>& visit) const {
    Status status;
    const auto visitOne = [&](const Node& node) { return (status = visit(node)).ok(); };
    for (const Part& part : m_parts) {
        if (!(part.from < 0 ? visitOne(part.node) : part.node.forEach(visitOne, part.from, part.to)))
            break;
    }
    return status;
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
