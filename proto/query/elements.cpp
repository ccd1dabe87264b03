#include "proto/query/elements.h"

#include "proto/document/node/node_data.h"

namespace pg {

Elements::Elements(Node list)
    : m_list(std::move(list)), m_count(m_list.count()), m_slot(m_list.data().elementSlot()),
      m_level(m_list.data().elementLevel()) {}

Item Elements::at(Count index) const {
    Item found;
    forEach(index, index + 1, [&](const Item& item, Count) { found = item; });
    return found;
}

Count Elements::chunkSize() const {
    constexpr Offset bytesInChunk = 1 << 20;
    constexpr Count mostInChunk = 4096;
    const Offset elementSize = 1 + m_list.size() / std::max<Count>(1, m_count);
    return std::clamp<Count>(bytesInChunk / elementSize, 1, mostInChunk);
}

std::vector<Node> elementsAt(const Node& list, std::span<const Count> indexes) {
    constexpr Count widestSkip = 8; // Past this, seeking again is quicker than making the nodes between.
    std::vector<Node> nodes;
    nodes.reserve(indexes.size());
    while (nodes.size() < indexes.size()) {
        std::size_t last = nodes.size();
        while (last + 1 < indexes.size() && indexes[last + 1] > indexes[last] &&
               indexes[last + 1] - indexes[last] <= widestSkip)
            ++last;
        const auto keepWanted = [&](const Node& element) {
            if (element.index() == indexes[nodes.size()])
                nodes.push_back(element);
            return true;
        };
        list.forEach(keepWanted, indexes[nodes.size()], indexes[last] + 1);
        nodes.resize(last + 1);
    }
    return nodes;
}

} // namespace pg
