#pragma once

#include "proto/io/rope.h"

#include <map>

namespace pg {

/// Reads every entry of a table in LevelDB's format, which a checkpoint's index is, and checks its checksums.
Result<std::map<std::string, std::string>> readSortedTable(const Rope& file);

} // namespace pg
