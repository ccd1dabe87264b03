#pragma once

#include "ui/tree/row.h"

namespace pg {

RowCells cellsOf(const Row& row);

/// The declaration, the schema's comment, the file's comment and the problems, as plain text.
QString explanationOf(const Row& row);

} // namespace pg
