#pragma once

#include "proto/document/snapshot.h"

namespace pg {

/// The whole records of a stream, without damaged stretches, a cut last record or gRPC-Web trailers.
Count countRecords(const Snapshot& stream);

} // namespace pg
