#pragma once

#include "proto/io/rope.h"

namespace pg {

/// A stretch where two sequences differ; one side may be empty. Between gaps they are equal.
struct Gap {
    Range left;
    Range right;

    bool operator==(const Gap&) const = default;
};

using Hashes = std::span<const std::uint64_t>;

/// The gaps inside `within`, in order. As few as can be when the sequences are much alike, and otherwise
/// anchored on elements that occur once, so that the cost stays near that of a sort.
std::vector<Gap> align(Hashes left, Hashes right, const Gap& within);

/// As align(), but position by position where that explains the difference as briefly. Among hundreds of
/// thousands it tries only some anchors, so a gap may hold a few that are equal.
std::vector<Gap> alignValues(Hashes left, Hashes right);

} // namespace pg
