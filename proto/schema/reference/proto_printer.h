#pragma once

#include "proto/schema/schema_pool.h"

#include <string>

namespace pg {

/// `.proto` source, with comments, that protoc compiles back to an equal descriptor. libprotobuf's
/// DebugString() does not: it moves the types that maps and groups declare.
std::string protoSourceOf(const pb::FileDescriptor& file);

} // namespace pg
