#include "proto/query/diff/ignored_paths.h"

#include "proto/document/path/path.h"
#include "proto/query/diff/fingerprint.h"

#include <re2/re2.h>

namespace pg {

Result<IgnoredPaths> IgnoredPaths::resolve(std::span<const std::string> paths, const Node& left,
                                           const Node& right, Progress& progress) {
    IgnoredPaths ignored;
    for (const std::string& text : paths) {
        const Result<Path> path = Path::parse(text);
        PG_TRY(path);
        const auto collect = [&](const Node& root, PathHashes& hashes) {
            const auto keep = [&](const Node& match) {
                hashes.push_back(hashBytes(match.path()));
                return true;
            };
            return path->forEach(root, keep, {.expandLists = false}, progress);
        };
        const Status onLeft = collect(left, ignored.m_left);
        if (const Status onRight = collect(right, ignored.m_right); !onLeft)
            PG_TRY(onRight);
    }
    std::ranges::sort(ignored.m_left);
    std::ranges::sort(ignored.m_right);
    return ignored;
}

bool IgnoredPaths::covers(const PathHashes& hashes, const Node& node) {
    for (Node around = hashes.empty() ? Node() : node; around; around = around.parent()) {
        if (std::ranges::binary_search(hashes, hashBytes(around.path())))
            return true;
    }
    return false;
}

std::string withAnyIndex(std::string_view path) {
    // Whatever comes before an index is taken whole, so that brackets inside a quoted key are left alone.
    static const RE2 upToIndex(R"(((?:"(?:[^"\\]|\\.)*"|[^"])*?)\[\d+\])", RE2::Latin1);
    re2::StringPiece rest(path.data(), path.size());
    std::string general;
    for (std::string before; RE2::Consume(&rest, upToIndex, &before);)
        general += before + "[*]";
    return general.append(rest.data(), rest.size());
}

} // namespace pg
