#include "ui/shell/features.h"

#include "ui/shell/workspace.h"

namespace pg {

void installFeatures([[maybe_unused]] Workspace& workspace) {
    // One line for each feature.
}

} // namespace pg
