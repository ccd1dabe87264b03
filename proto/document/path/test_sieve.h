#pragma once

#include "proto/document/path/path_syntax.h"
#include "proto/document/scan/level.h"

#include <map>

namespace pg {

/// Rules out the elements that fail a test without making nodes, which is most of the cost of filtering. It
/// knows only the plain cases: values that are there, reached through declared fields and map keys. Each
/// thread needs its own.
class TestSieve {
public:
    /// With no test, everything passes.
    explicit TestSieve(const PathTest* test) : m_test(test) {}

    /// For an item of a list's level. Never wrong when it says no.
    bool mayPass(const Item& element, const Level& list);

private:
    /// Nothing when it takes nodes to tell.
    using Outcome = std::optional<bool>;

    Outcome decide(const Level& message, const PathTest& test);
    Outcome anyPasses(const Level& message, std::span<const PathStep> steps, const PathTest& test);
    Outcome anyPassesIn(const Item& value, const Level& holder, std::span<const PathStep> steps,
                        const PathTest& test);
    Outcome anyPassesAtKey(const FieldType& map, const Level& holder, std::span<const PathStep> steps,
                           const PathTest& test);

    /// Scans a message into the level that is kept for this many remaining steps; null if it is not plain.
    const Level* open(const Item& message, const Level& holder, std::size_t slot);

    const PathTest* m_test;
    std::map<std::size_t, Level> m_levels;
};

} // namespace pg
