#pragma once

#include "ui/tree/row.h"

namespace pg {

/// For each old row, the position of the new row that it becomes, or -1 when it is gone. Fields match by
/// name. Elements match by their bytes if `byBytes`, which follows insertions and moves, and else by
/// position.
std::vector<int> matchRows(const TreeRows& old, const TreeRows& fresh, bool byBytes);

} // namespace pg
