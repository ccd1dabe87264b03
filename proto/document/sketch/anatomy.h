#pragma once

#include "proto/document/node.h"

namespace pg {

/// What a stretch of a document's bytes is for. In text, a field's name is its tag.
struct BytePart {
    enum class Role : std::uint8_t { Tag, Length, Payload, Checksum, Damage };

    Range range;
    Role role = Role::Payload;

    bool operator==(const BytePart&) const = default;
};

/// The parts that overlap a window of the snapshot, in order. What has not been scanned yet has none.
std::vector<BytePart> anatomyOf(const Node& root, Range window, Progress& progress = Progress::unwatched());

} // namespace pg
