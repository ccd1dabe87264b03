#pragma once

#include "proto/document/path/path_syntax.h"
#include "proto/document/scan/level.h"

#include <deque>
#include <map>

namespace pg {

/// Rules out the elements that fail a test without making nodes, which is most of the cost of filtering. It
/// knows only the plain cases: values that are there, reached through declared fields and map keys. Each
/// thread needs its own.
class TestSieve {
public:
    /// For the elements of a list.
    TestSieve(const PathTest& test, const Node& list);

    /// Never wrong when it says no.
    bool mayPass(const Item& element);

private:
    /// Nothing when it takes nodes to tell.
    using Outcome = std::optional<bool>;
    using Steps = std::span<const PathStep>;

    /// `message` is null for an element that is a scalar.
    Outcome decide(const Item& element, const Level* message, const PathTest& test);
    Outcome anyPasses(const Level& message, Steps steps, const PathTest& test);
    Outcome anyPassesAtKey(const FieldType& map, const Level& holder, Steps steps, const PathTest& test);
    Outcome anyPassesIn(const Item& value, const Level& holder, Steps steps, const PathTest& test);

    /// Scans a message into the level after its holder's; null if it is not plain.
    const Level* open(const Item& message, const Level& holder);

    const PathTest& m_test;
    const Level& m_list;
    bool m_hasReadings;
    std::deque<Level> m_levels;
    std::map<std::pair<const PathStep*, const FieldType*>, Result<Value>> m_keys;
};

} // namespace pg
