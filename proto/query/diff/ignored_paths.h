#pragma once

#include "proto/query/diff/diff.h"

namespace pg {

/// What some paths match on either side of a comparison, with all that is inside it.
class IgnoredPaths {
public:
    /// A path need only make sense on one side.
    static Result<IgnoredPaths> resolve(std::span<const std::string> paths, const Node& left,
                                        const Node& right, Progress& progress);

    bool covers(const Difference& difference) const {
        return covers(m_left, difference.left) || covers(m_right, difference.right);
    }

private:
    using PathHashes = std::vector<std::uint64_t>;

    static bool covers(const PathHashes& hashes, const Node& node);

    PathHashes m_left;
    PathHashes m_right;
};

/// A path with `[*]` for each of its indexes, which then matches the same place in every element.
std::string withAnyIndex(std::string_view path);

} // namespace pg
