#pragma once

#include "proto/document/node.h"

namespace pg {

/// The bytes that one field, or one map key, takes in all its occurrences under some node.
struct SizeShare {
    struct Occurrence {
        Offset size = 0;
        Offset at = 0; ///< For Node::locate().
    };

    std::string name;
    Offset bytes = 0;
    Count count = 0;
    std::vector<Occurrence> heaviest; ///< The first few, largest first.
    std::vector<SizeShare> parts;     ///< Largest first.
};

/// Reads everything in a message, a list or a map, on all cores. Fails only when cancelled.
Result<SizeShare> measureSizes(const Node& node, Progress& progress = Progress::unwatched());

} // namespace pg
