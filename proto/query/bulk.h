#pragma once

#include "proto/query/table/cell.h"
#include "proto/query/table/delimited_text.h"

/// Changes to many values, gathered into one edit.
namespace pg {

struct BulkChange {
    std::string path;
    std::optional<std::string> value; ///< As Edit::setFromText() takes it; nothing removes the matches.
    bool createsAbsent = false;       ///< Also sets the fields and keys at the path that are not there yet.
};

struct MatchCount {
    Count present = 0;
    Count absent = 0;

    void operator+=(const MatchCount& more) {
        present += more.present;
        absent += more.absent;
    }
};

/// With no edit it only counts.
Result<MatchCount> changeMatches(const Node& root, const BulkChange& change, Edit* edit,
                                 Progress& progress = Progress::unwatched());

/// Calls `change` for each cell in the order of the file, on the calling thread, with its row's index and its
/// column's. The cells are read on all cores.
Status changeCells(const Rows& rows, std::span<const Column> columns,
                   const std::function<Status(const Cell&, Count row, Count column)>& change,
                   Progress& progress = Progress::unwatched());

Status removeRows(Edit& edit, const Rows& rows, Progress& progress = Progress::unwatched());

/// Repeats the grid to fill the rows and the columns.
Status pasteGrid(Edit& edit, const Rows& rows, std::span<const Column> columns, const TextGrid& grid,
                 Progress& progress = Progress::unwatched());

/// Sets what each node stands for, as a table's cell would be.
Status setNodes(Edit& edit, std::span<const Node> nodes, std::string_view text,
                Progress& progress = Progress::unwatched());

} // namespace pg
