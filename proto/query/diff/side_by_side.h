#pragma once

#include "proto/query/diff/report.h"

namespace pg {

/// The surroundings of one difference as two texts, with the lines that match level with each other.
struct SideBySide {
    struct Row {
        std::optional<std::string> left; ///< Nothing where the other side has a line more.
        std::optional<std::string> right;

        bool isChanged() const { return left != right; }
    };

    std::vector<Row> rows;
    Count focus = 0; ///< The row of the difference itself.

    static SideBySide of(const DifferenceLine& line, const Node& leftRoot, const Node& rightRoot);
};

} // namespace pg
