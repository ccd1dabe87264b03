#pragma once

#include "proto/document/node.h"

#include <unordered_set>

namespace pg {

struct NameHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>()(name); }
};
using NameSet = std::unordered_set<std::string, NameHash, std::equal_to<>>;

/// Where some names may be mentioned.
struct NameSearch {
    const NameSet& names;

    /// The name that a string would be a mention of, such as "a" in "^a".
    std::string_view (*nameIn)(std::string_view);

    /// A message that is large and mentions nothing, such as a tensor. Only its strings are looked at.
    std::string_view dataType;

    /// Gets each string and each map key that nameIn() makes one of the names, and each bytes value that is
    /// no known message and may have one of them somewhere in it.
    std::function<void(const Node&, bool isKey)> visit;
};

/// Looks through a message, and long lists on all cores. Makes nodes only on the way to what it finds.
/// Fails only when cancelled.
Status searchNames(const Node& message, const NameSearch& search, Progress& progress);

} // namespace pg
