#pragma once

#include "proto/document/batch_visit.h"

#include <map>
#include <mutex>

namespace pg {

struct PathSyntax;
struct PathTest;

/// A stretch of a snapshot. Of a list that takes `largeList` bytes or more, matching may skip the elements
/// outside it.
struct MatchStretch {
    Range range{0, std::numeric_limits<Offset>::max()};
    Offset largeList = 0;

    /// An element that large comes up in many stretches, and is put to each test only once.
    struct Outcomes {
        std::mutex mutex;
        std::map<std::pair<std::shared_ptr<const PathTest>, std::string>, bool> byTestAndPath;
    };
    Outcomes* outcomes = nullptr;

    bool isEverything() const { return range.size() == std::numeric_limits<Offset>::max(); }
};

struct MatchOptions {
    /// Also match declared fields, map keys and `[+]` elements that are absent, as setting needs. Never after
    /// `..`.
    bool includeAbsent = false;

    /// Match the elements of a list or a map at the end of the path, not the list itself.
    bool expandLists = true;

    MatchStretch within;

    /// In spite of `expandLists`, a declared list of anything but strings or bytes matches itself.
    bool keepsListsOfLiterals = false;

    const BatchVisit<Node>* visitBatch = nullptr;
};

/// A parsed expression of the path language. Cheap to copy and thread-safe.
class Path {
public:
    /// A failure's column says where in the text it is.
    static Result<Path> parse(std::string_view text);

    /// Parses what stands between the brackets of `node[op="Conv2D"]`, for passes().
    static Result<Path> parseTest(std::string_view text);

    /// Visits the matches in order, on the calling thread, until `visit` returns false. Long lists are
    /// searched on all cores. Fails for a name that the type lacks or a literal that does not fit, but not
    /// for no match.
    Status forEach(const Node& from, const std::function<bool(const Node&)>& visit,
                   const MatchOptions& options = {}, Progress& progress = Progress::unwatched()) const;

    Result<std::vector<Node>> matches(const Node& from, const MatchOptions& options = {},
                                      Progress& progress = Progress::unwatched()) const;

    /// The first match, with a list standing for itself. Fails with Error::Kind::NotFound when there is none.
    Result<Node> first(const Node& from, bool includeAbsent = false) const;

    /// For a test: whether a node passes it. A map's value is tested as its entry, and damage never passes.
    Result<bool> passes(const Node& node) const;

    /// The same for some elements of a list or a map, several times as fast: the indexes of those that pass.
    Result<std::vector<Count>> passingElements(const Node& list, Range indexes) const;

private:
    explicit Path(std::shared_ptr<const PathSyntax> syntax) : m_syntax(std::move(syntax)) {}

    std::shared_ptr<const PathSyntax> m_syntax;
};

/// Parses a path and gives its first match.
Result<Node> nodeAt(const Node& from, std::string_view path, bool includeAbsent = false);

} // namespace pg
