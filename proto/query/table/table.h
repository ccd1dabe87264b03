#pragma once

#include "proto/query/table/export.h"

#include <set>

namespace pg {

/// What a person asks of a table.
struct TableSpec {
    std::string path;
    bool isEverywhere = false; ///< Every message of the rows' type, wherever it is in the document.
    std::string filter;        ///< A test, which may name a column by its title.
    std::string sortedBy;      ///< A column's path or title; empty for the order of the file.
    bool isDescending = false;
    std::vector<std::string> addedColumns;
    std::set<std::string> hiddenColumns;
};

/// The answer, for one snapshot.
struct Table {
    Rows rows;                   ///< Filtered and sorted.
    std::vector<Column> columns; ///< Hidden ones too.

    /// The paths of the columns that a filter's rows have, which are shown ahead of the others.
    std::set<std::string> filledColumns;

    /// The type that `isEverywhere` would look for; null when the rows are not in a list of messages.
    const MessageType* listedType = nullptr;

    /// Adds the columns that it lacks, and tells whether there were any.
    bool addColumns(std::vector<Column> more);

    bool isOfMap() const { return !columns.empty() && columns.front().kind == Column::Kind::Key; }

    /// By path or by title; null when there is none.
    const Column* columnNamed(std::string_view name) const;

    /// A column for a path from the rows. Fails for a name that their type lacks.
    Result<Column> columnFor(const std::string& path) const;

    std::vector<Column> shownColumns(const TableSpec& spec) const;
};

struct TableOptions {
    /// How many rows to look at for columns.
    Count samples = std::numeric_limits<Count>::max();

    /// Columns to keep, whether or not a row still has them.
    std::vector<Column> knownColumns;

    /// The rows of the table before an edit that left them in place; they are not filtered and sorted again.
    std::optional<Rows> keptRows;
};

Result<Table> buildTable(const Node& root, const TableSpec& spec, TableOptions options = {},
                         Progress& progress = Progress::unwatched());

/// Writes the rows with every column that any of them has, except the hidden ones.
Result<ExportTally> exportToFile(Table table, const TableSpec& spec, TableFormat format, const QString& path,
                                 Progress& progress = Progress::unwatched());

/// The rows that a person who selects a node would want as a table. The path is empty when there are none.
TableSpec tableFor(const Node& node);

} // namespace pg
