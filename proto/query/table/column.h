#pragma once

#include "proto/document/path/path.h"
#include "proto/query/table/rows.h"

namespace pg {

struct Column {
    enum class Kind : std::uint8_t {
        Field, ///< Something inside the row.
        Key,   ///< Of a row that is a map's value.
        Self,
    };

    /// A field's name, or a map's key.
    using Step = std::variant<std::string, Value>;

    Kind kind = Kind::Field;
    std::string path; ///< From the row. Also what tells columns apart.
    std::string title;

    /// How to get there: by steps for a column that was discovered, by a path for one that was asked for.
    std::vector<Step> steps;
    std::optional<Path> custom;

    /// The oneof members and wrapped lists that lead on to the value in the first row that has one, such as
    /// `int64_list` and `value`. A row that lacks the value gets it there.
    std::vector<std::string> usualInside;

    static Result<Column> ofPath(std::string path);

    /// How a filter names it. A test of a map's rows sees `key` and `value`.
    std::string pathInTests(bool isOfMap) const;
};

/// A column for each field and map key that occurs in the rows, through singular messages. Reads every row,
/// on all cores, or at most `samples` that are spread over them.
Result<std::vector<Column>> discoverColumns(const Rows& rows,
                                            Count samples = std::numeric_limits<Count>::max(),
                                            Progress& progress = Progress::unwatched());

} // namespace pg
