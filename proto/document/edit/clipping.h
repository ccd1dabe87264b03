#pragma once

#include "proto/document/edit/edit.h"

namespace pg {

/// What copying puts on the clipboard.
struct Clipping {
    std::string text; ///< Text format for other programs; for a single scalar, its plain value.
    std::string
        exact; ///< The very bytes with their names and types, for us. Empty if another program copied.
};

constexpr const char* clippingMimeType = "application/x-protoglass-clipping";

/// Copies nodes, which may come from several parents.
Result<Clipping> copyNodes(std::span<const Node> nodes, Progress& progress = Progress::unwatched());

/// Pastes where a person would expect: after an element or at the end of a list or a map of the same type,
/// over a value of the same type, and otherwise into a message, or beside the target, as the fields that they
/// were.
Status paste(Edit& edit, const Node& target, const Clipping& clipping);

} // namespace pg
