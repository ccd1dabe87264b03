#pragma once

#include "proto/query/table/column.h"

namespace pg {

/// The rows that pass a test such as `op="Conv2D"`. Uses all cores.
Result<Rows> filterRows(const Rows& rows, std::string_view test, Progress& progress = Progress::unwatched());

/// Numbers by value, then text by its bytes, then empty cells, which stay last in either direction. Rows that
/// tie keep the order of the file. Uses all cores.
Result<Rows> sortRows(const Rows& rows, const Column& column, bool isDescending,
                      Progress& progress = Progress::unwatched());

} // namespace pg
