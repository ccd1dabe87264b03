#include "proto/query/bulk.h"

#include "proto/query/bulk_editor.h"
#include "proto/query/chunks.h"
#include "proto/query/shown_value.h"

#include <numeric>

namespace pg {
namespace {

/// In the order of the file, rows are quicker to read and an edit of them takes less memory.
struct InFileOrder {
    explicit InFileOrder(const Rows& shown) : rows(shown) {
        if (!shown.order() || std::ranges::is_sorted(*shown.order()))
            return;
        shownAt.resize(shown.count());
        std::iota(shownAt.begin(), shownAt.end(), RowNumber{0});
        std::vector<RowNumber> numbers = *shown.order();
        std::ranges::sort(shownAt, {}, [&](RowNumber index) { return numbers[index]; });
        std::ranges::sort(numbers);
        rows = Rows(shown.set(), std::make_shared<const std::vector<RowNumber>>(std::move(numbers)));
    }

    Count shownIndexOf(Count index) const { return shownAt.empty() ? index : shownAt[index]; }

    Rows rows;
    std::vector<RowNumber> shownAt;
};

} // namespace

Result<MatchCount> changeMatches(const Node& root, const BulkChange& change, Edit* edit, Progress& progress) {
    const Result<Path> path = Path::parse(change.path);
    PG_TRY(path);
    BulkEditor<Node, MatchCount> editor(
        edit, [&](Edit* into, const Node& match, MatchCount& count) -> Status {
            ++(match.isPresent() ? count.present : count.absent);
            if (into)
                PG_TRY(withPathOf(match, change.value ? into->setFromText(match, *change.value)
                                                      : into->remove(match)));
            return unlessCancelled(progress);
        });
    PG_TRY(path->forEach(
        root, [&](const Node& match) { return editor.visit(match); },
        {.includeAbsent = change.value && change.createsAbsent, .visitBatch = editor.batchVisit()},
        progress));
    PG_TRY(unlessCancelled(progress));
    return editor.result();
}

Status changeCells(const Rows& rows, std::span<const Column> columns,
                   const std::function<Status(const Cell&, Count, Count)>& change, Progress& progress) {
    const InFileOrder ordered(rows);
    const auto read = [&](Count from, Count to) -> Result<std::vector<Cell>> {
        std::vector<Cell> cells;
        for (const Node& row : ordered.rows.nodes(from, to)) {
            RowReader reader(row);
            for (const Column& column : columns)
                cells.push_back(reader.cell(column));
        }
        return cells;
    };
    Count done = 0;
    progress.start(rows.count());
    return tryChunks(rows.count(), rows.chunkSize(), progress, read,
                     [&](const std::vector<Cell>& cells) -> Status {
                         for (const Cell& cell : cells) {
                             PG_TRY(change(cell, ordered.shownIndexOf(done / std::ssize(columns)),
                                           done % std::ssize(columns)));
                             ++done;
                         }
                         return {};
                     });
}

Status removeRows(Edit& edit, const Rows& rows, Progress& progress) {
    const InFileOrder ordered(rows);
    const auto read = [&](Count from, Count to) {
        return Result<std::vector<Node>>(ordered.rows.nodes(from, to));
    };
    progress.start(rows.count());
    return tryChunks(rows.count(), rows.chunkSize(), progress, read,
                     [&](const std::vector<Node>& nodes) -> Status {
                         for (const Node& row : nodes)
                             PG_TRY(withPathOf(row, edit.remove(row)));
                         return {};
                     });
}

Status pasteGrid(Edit& edit, const Rows& rows, std::span<const Column> columns, const TextGrid& grid,
                 Progress& progress) {
    const auto paste = [&](const Cell& cell, Count row, Count column) {
        const std::vector<std::string>& line = grid[row % std::ssize(grid)];
        const bool fillsAcross = grid.size() == 1 && line.size() == 1;
        return fillsAcross || column < std::ssize(line) ? cell.setText(edit, line[fillsAcross ? 0 : column])
                                                        : Status();
    };
    return grid.empty() ? Status() : changeCells(rows, columns, paste, progress);
}

Status setNodes(Edit& edit, std::span<const Node> nodes, std::string_view text, Progress& progress) {
    const Column itself{.kind = Column::Kind::Self};
    progress.start(std::ssize(nodes));
    for (const Node& node : nodes) {
        PG_TRY(RowReader(node).cell(itself).setText(edit, text));
        PG_TRY(unlessCancelled(progress));
        progress.advance(1);
    }
    return {};
}

} // namespace pg
