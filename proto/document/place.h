#pragma once

#include "proto/document/node.h"

namespace pg {

/// Names a node in a way that outlives its snapshot.
struct Place {
    std::string path;   ///< Used when there is no offset.
    Offset offset = -1; ///< For what no path leads to: overridden values and damage.

    static Place of(const Node& node);

    /// The node, which may be absent, or null.
    Node find(const Node& root) const;

    bool operator==(const Place&) const = default;
};

/// The same node under another root of the same snapshot, or null.
Node sameNodeUnder(const Node& root, const Node& node);

/// The same place after its fields got other names, which no path can give; or the nearest one around it.
Node renamedNode(const Node& root, const Node& node);

/// The same node, scanning in full. The window's nodes only glance, so a job starts with this, on its own
/// thread. Null if cancelled.
Node withFullEffort(const Node& node, Progress& progress = Progress::unwatched());

/// Whether two nodes come from the same snapshot.
bool shareSnapshot(const Node& one, const Node& other);

/// Compares some elements of two lists, quickly where an edit left them alone. Gives an empty range if they
/// are written alike, and one or two indexes if the only one that differs is among those. Otherwise nothing.
std::optional<Range> loneChangeAmong(const Node& one, const Node& other, Range indexes);

/// The nodes from just below the root down to `node`.
std::vector<Node> lineageOf(const Node& node);

/// What a node's row stands for: the node, or the oneof member or the list that is all there is in it.
Node shownValueOf(const Node& node);

/// The nodes from `node` down to its shown value, both included.
std::vector<Node> nodesOnRowOf(const Node& node);

} // namespace pg
