#pragma once

#include "proto/document/node.h"

#include <map>

namespace pg {

/// Remembers present values of one snapshot in eight bytes each, where a node costs a hundred times that.
class Bookmarks {
public:
    /// Equal for two nodes of one value.
    using Mark = std::uint64_t;

    /// Any node of the snapshot.
    explicit Bookmarks(const Node& node) : m_spaces{node.rootNode()} {}

    /// Not for the root, a list or a map.
    Mark markOf(const Node& value);

    /// Where in the file the value starts, without its node.
    Offset offsetOf(Mark mark) const;

    /// Quickest in the order of the file.
    std::vector<Node> nodesAt(std::span<const Mark> marks) const;

private:
    /// The root, and then the values whose bytes had to be decoded: offsets inside them are not the file's.
    std::vector<Node> m_spaces;
    std::map<std::string, Mark> m_spacesByPath;
    Node m_lastSpace;
    Mark m_lastNumber = 0;
};

} // namespace pg
