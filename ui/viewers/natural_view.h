#pragma once

#include "ui/shell/pane.h"

namespace pg {

/// Edits a message that people write as one value, such as a time.
ValueViewer naturalViewer();

} // namespace pg
