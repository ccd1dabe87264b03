#include "proto/query/sweep.h"

namespace pg {

Result<Revision> Sweep::edit(const Node& root, Count paths, const std::function<Status(Edit&, Sweep&)>& fill,
                             Offset largeList) {
    constexpr Offset mostStretches = 256;
    const Offset size = root.snapshot().bytes().size();
    for (Offset step = paths > 1 ? std::max(4 * largeList, size / mostStretches) : size;; step = size) {
        Sweep sweep;
        Result<Revision> revision = Edit::make(root, [&](Edit& edit) -> Status {
            for (sweep.m_stretch = {{}, largeList, step < size ? &sweep.m_outcomes : nullptr};
                 !sweep.isAtEnd();) {
                const Offset begin = sweep.m_stretch.range.end;
                sweep.m_stretch.range = {begin,
                                         begin + step < size ? begin + step : MatchStretch().range.end};
                if (step < size)
                    edit.mayGoBackTo(begin);
                PG_TRY(fill(edit, sweep));
                if (sweep.m_isAbandoned)
                    return Error::cancelled();
            }
            return {};
        });
        if (!sweep.m_isAbandoned)
            return revision;
    }
}

bool Sweep::isLarge(const Node& list) {
    auto& [last, isLastLarge] = m_lastLists[list.depth()];
    if (last.shared() != list.shared()) {
        last = list;
        isLastLarge = list.size() >= m_stretch.largeList;
    }
    return isLastLarge;
}

/// A match goes with the innermost element of a large list that holds it. So the changes that bear on one
/// another meet in one stretch, in the order of their paths, except when something large is set whole.
bool Sweep::takes(const Node& match, bool isRemoval) {
    if (m_stretch.isEverything())
        return true;
    m_isAbandoned = m_isAbandoned || (!isRemoval && (match.hasFields() || match.hasElements()) &&
                                      match.size() >= m_stretch.largeList);
    Node element = match;
    while (element && !(element.isElement() && element.isPresent() && isLarge(element.parent())))
        element = element.parent();
    return !m_isAbandoned && m_stretch.range.contains(element ? element.range().begin : 0);
}

} // namespace pg
