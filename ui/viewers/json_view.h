#pragma once

#include "ui/shell/pane.h"

namespace pg {

/// A string that holds JSON, indented. What is typed goes back in the layout that the string had.
ValueViewer jsonViewer();

} // namespace pg
