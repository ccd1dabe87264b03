#pragma once

#include "proto/document/lens/overview.h"

namespace pg {

/// Lists the tensors of a checkpoint, such as "model/variables/variables", in the order of their keys but
/// with those of optimizers and metrics last. Reads the index now, and each tensor when it is opened.
Result<std::vector<Weight>> readCheckpoint(const QString& prefix);

} // namespace pg
