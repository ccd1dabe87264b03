#pragma once

#include "proto/schema/schema_pool.h"

namespace pg {

/// The schemas of resources/schemas and protobuf's own, built on first use. Thread-safe.
SchemaPoolPtr builtinSchemas();

/// A second copy that carries the comments. It is slower to build, so only commentOf() uses it.
SchemaPoolPtr commentedBuiltinSchemas();

} // namespace pg
