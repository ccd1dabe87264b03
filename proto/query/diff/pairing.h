#pragma once

#include "proto/document/node.h"

namespace pg {

/// Which element on the right stands for one on the left.
struct Pairing {
    Count left = -1;  ///< -1 for an element that was added.
    Count right = -1; ///< -1 for an element that was removed.

    /// For one that was removed or moved: the element on the right that it used to come before. Otherwise -1.
    Count position = -1;
};

/// Pairs the elements of two lists or two maps, in order, leaving out most that are plainly the same. Maps
/// match by key. Lists match by an identifying field where they have one, and otherwise by alignment.
/// With `isForPatching`, an element pairs with whatever took its place, however little they have in common,
/// and one that was both moved and changed counts as removed and added.
/// `visit` gets many pairings at a time, until it returns false; the result is whether it got through.
bool pairElements(const Node& left, const Node& right, bool isForPatching,
                  const std::function<bool(std::span<const Pairing>)>& visit, Progress& progress);

} // namespace pg
