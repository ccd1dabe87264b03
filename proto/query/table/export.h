#pragma once

#include "proto/io/sink.h"
#include "proto/query/table/column.h"

namespace pg {

enum class TableFormat : std::uint8_t {
    Csv,       ///< With a row of titles.
    Clipboard, ///< Tab-separated, with no titles.
    JsonLines,
};

struct ExportTally {
    Count rows = 0;
    Count damaged = 0; ///< Rows that are cut or fail their checksum, and stretches that are no rows at all.
};

/// Uses all cores, and little memory at any size. Overridden map entries are left out.
Result<ExportTally> exportRows(const Rows& rows, std::span<const Column> columns, TableFormat format,
                               Sink& sink, Progress& progress = Progress::unwatched());

} // namespace pg
