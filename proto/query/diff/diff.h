#pragma once

#include "proto/document/edit/edit.h"
#include "proto/document/lens/compare.h"

namespace pg {

struct Difference {
    enum class Kind : std::uint8_t { Changed, Added, Removed, Moved };

    Kind kind = Kind::Changed;
    Node left;  ///< Null for an addition.
    Node right; ///< Null for a removal.

    /// For an addition or a removal: the message, list or map on the side that lacks it.
    Node around;

    /// For an element that was removed or moved: the index on the right that it used to come before.
    Count position = -1;

    /// What a lens has to say, in place of the two values.
    std::optional<Finding> finding;

    /// On the right, unless it was removed.
    const Node& node() const { return right ? right : left; }
};

struct DiffOptions {
    std::vector<std::string> ignoredPaths;
    bool ignoresOrder = false; ///< Of the messages in a list.

    /// For making one side into the other rather than for reading: no lenses, and elements that are in the
    /// same place pair up even if their names differ.
    bool isForPatching = false;
};

/// Visits the differences in meaning between two nodes, in order, on the calling thread, until `visit`
/// returns false. They may be from any two documents, in any syntax. Uses all cores and skips identical
/// bytes.
Status diff(const Node& left, const Node& right, const std::function<bool(const Difference&)>& visit,
            const DiffOptions& options = {}, Progress& progress = Progress::unwatched());

/// Makes the right side as the left is, in this one respect. A lens's finding takes its whole value along.
Status revert(Edit& edit, const Difference& difference);

/// The absent node on the right at which a removed one would be put back; null when there can be none.
Node vacancyFor(const Difference& removal);

} // namespace pg
