#pragma once

#include "proto/document/node.h"

namespace pg {

/// What is selected. A run of elements is kept as a range, so that selecting millions costs nothing.
class Selection {
public:
    Selection() = default;
    explicit Selection(Node node) { add(std::move(node)); }

    void add(Node node);
    void addElements(Node list, Count from, Count to);

    bool empty() const { return m_parts.empty(); }
    Count count() const;

    /// Null when empty.
    Node first() const;

    /// Every node, in the order of the tree. Call it in a job unless count() is small.
    std::vector<Node> nodes() const;

    /// The same one at a time, until `visit` fails.
    Status forEach(const std::function<Status(const Node&)>& visit) const;

    /// The runs of indexes that are selected in a list; none if anything else is selected too.
    std::vector<Range> indexesIn(const Node& list) const;

    /// The same selection under another root of the same snapshot.
    Selection under(const Node& root) const;

private:
    struct Part {
        Node node;
        Count from = -1; ///< With `to`, a run of the node's elements; -1 for the node itself.
        Count to = -1;
    };

    std::vector<Part> m_parts;
};

} // namespace pg
