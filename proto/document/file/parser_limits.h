#pragma once

#include "proto/document/file/save.h"

namespace pg {

/// Why libprotobuf would refuse what a save is about to write: a message of 2 GiB or more, or nesting deeper
/// than 100. Protoglass reads both, so this is a warning to show before saving.
std::optional<QString> warnOfParserLimits(const SaveRequest& request,
                                          Progress& progress = Progress::unwatched());

} // namespace pg
