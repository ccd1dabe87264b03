#pragma once

#include "proto/document/node.h"

namespace pg {

/// Gets what was found in some elements of a long list, on the thread that found it. It gives what the
/// calling thread is to do, in its turn, instead of visiting each, and that tells whether to go on. With an
/// empty function each is visited as usual.
template <typename Found>
using BatchVisit =
    std::function<std::function<bool()>(std::span<const Found>, const Node& list, Range indexes)>;

/// What a thread found in some elements, on its way to the calling thread.
template <typename Found>
class FoundBatch {
public:
    /// `visitBatch` may be null.
    FoundBatch(std::vector<Found> found, const BatchVisit<Found>* visitBatch, const Node& list, Range indexes)
        : m_count(std::ssize(found)), m_instead(visitBatch ? (*visitBatch)(found, list, indexes) : nullptr) {
        if (!m_instead)
            m_found = std::move(found);
    }

    Count count() const { return m_count; }

    /// Tells whether to go on.
    bool deliver(const std::function<bool(const Found&)>& visit) const {
        return m_instead ? m_instead() : std::ranges::all_of(m_found, std::cref(visit));
    }

private:
    Count m_count;
    std::function<bool()> m_instead;
    std::vector<Found> m_found;
};

} // namespace pg
