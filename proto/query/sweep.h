#pragma once

#include "proto/document/edit/edit.h"
#include "proto/document/path/path.h"

namespace pg {

/// Makes the changes of several paths a stretch of the file at a time. One path after the other would go
/// through the file several times, and hold every change in memory. An edit that succeeds has the same
/// result.
class Sweep {
public:
    /// Calls `fill` for each stretch in turn. It may start again from the first.
    static Result<Revision> edit(const Node& root, Count paths,
                                 const std::function<Status(Edit&, Sweep&)>& fill,
                                 Offset largeList = 64 << 10);

    /// For MatchOptions::within.
    const MatchStretch& stretch() const { return m_stretch; }
    bool isAtEnd() const { return m_stretch.range.end == MatchStretch().range.end; }

    /// Whether a match is to be removed, or set, in this stretch. Each is in exactly one. Thread-safe while
    /// the edit takes parts, as the stretch is then the whole file.
    bool takes(const Node& match, bool isRemoval);

private:
    bool isLarge(const Node& list);

    MatchStretch m_stretch;
    MatchStretch::Outcomes m_outcomes;
    std::map<int, std::pair<Node, bool>> m_lastLists; ///< By depth, with whether each is large.
    bool m_isAbandoned = false;
};

} // namespace pg
