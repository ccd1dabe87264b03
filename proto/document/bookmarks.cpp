#include "proto/document/bookmarks.h"

#include "proto/document/node/node_data.h"
#include "proto/io/runs.h"

namespace pg {
namespace {

/// A mark is the number of a space, and then an offset in it.
constexpr int offsetBits = 40;

Offset offsetInSpace(Bookmarks::Mark mark) {
    return static_cast<Offset>(mark & ((std::uint64_t{1} << offsetBits) - 1));
}

} // namespace

Bookmarks::Mark Bookmarks::markOf(const Node& value) {
    const Item& item = value.data().unit().item;
    // The payload of an Any that text spells out begins where its type URL does, so it goes by its brace.
    const bool isSpeltOut = item.form == Form::Block && item.type && !item.type->message;
    if (item.value.rope == &value.snapshot().bytes())
        return isSpeltOut ? item.value.begin - 1 : item.begin;
    NodeDataPtr space = value.data().unit().parent;
    while (!space->shape().decoded)
        space = space->parent;
    if (space != m_lastSpace.shared()) {
        m_lastSpace = Node(space);
        const auto [known, isNew] = m_spacesByPath.try_emplace(m_lastSpace.path(), m_spaces.size());
        if (isNew)
            m_spaces.push_back(m_lastSpace);
        m_lastNumber = known->second;
    }
    return m_lastNumber << offsetBits | item.begin;
}

Offset Bookmarks::offsetOf(Mark mark) const {
    return mark >> offsetBits == 0 ? offsetInSpace(mark) : m_spaces[mark >> offsetBits].valueRange().begin;
}

std::vector<Node> Bookmarks::nodesAt(std::span<const Mark> marks) const {
    std::vector<Node> nodes;
    nodes.reserve(marks.size());
    const auto breaksRun = [](Mark one, Mark next) {
        return next < one || next >> offsetBits != one >> offsetBits;
    };
    for (const std::span<const Mark> run : runsOf(marks, breaksRun)) {
        std::vector<Offset> offsets(run.size());
        std::ranges::transform(run, offsets.begin(), offsetInSpace);
        const Node& space = m_spaces[run.front() >> offsetBits];
        locateIn(space, *space.body().span.rope, offsets, [&](const Node& node) { nodes.push_back(node); });
    }
    return nodes;
}

} // namespace pg
