#pragma once

#include "proto/document/node.h"

namespace pg {

struct Problem {
    enum class Severity : std::uint8_t { Warning, Error };
    enum class Kind : std::uint8_t {
        Damage,
        BadValue,
        BadUtf8,
        MissingField,
        TooDeep,
        Unknown,
        Overridden,
        Lens
    };

    Severity severity = Severity::Error;
    Kind kind = Kind::Damage;
    QString message;
    Location
        where; ///< An offset and a path; for text, also a line and a column. Node::locate() finds the row.
};

struct CheckReport {
    std::vector<Problem> problems; ///< In the order of the file, and no more than were asked for.
    Count errors = 0;              ///< All of them, listed or not.
    Count warnings = 0;
};

struct CheckOptions {
    Count mostListed = 10000;  ///< Of each severity.
    bool isSyntaxOnly = false; ///< Leaves out what the lenses check.
    QString file;              ///< The document's, for checking the paths that it holds; may be empty.
};

/// Reads everything in a node, on all cores. Fails only when cancelled.
Result<CheckReport> check(const Node& node, const CheckOptions& options = {},
                          Progress& progress = Progress::unwatched());

/// What is wrong with the node itself rather than inside it, without locations. Quick enough for a row.
std::vector<Problem> problemsOf(const Node& node);

/// Whether the last thing in a root is cut short or cannot be read, as in a truncated file. Quick.
bool breaksOff(const Node& root);

/// Fills in the line and the column of locations that are in order of offset, in one pass over a text.
void addLinesAndColumns(const Rope& text, std::span<Location* const> locations);

} // namespace pg
