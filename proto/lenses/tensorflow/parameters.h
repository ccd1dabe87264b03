#pragma once

#include "proto/document/lens/overview.h"

namespace pg {

/// The line of an overview that counts a model's parameters, and says what it counted. `model` is a
/// MetaGraphDef, or null for a graph on its own.
OverviewItem tfParameters(const Node& model, const Node& graph, Progress& progress);

} // namespace pg
