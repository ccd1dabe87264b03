#pragma once

#include "proto/schema/loading/schema_file.h"

namespace pg {

/// For a descriptor that lost its syntax: that of the built-in file of the same name, or else proto3 unless
/// the definitions rule it out.
void guessSyntax(pb::FileDescriptorProto& file);

/// Gives descriptors that have no imports at all, since some generators strip them, those that define the
/// types they use.
void restoreImports(SchemaFiles& files);

/// Drops exact repeats, and leaves only for imports the files that a better copy stands for. protobuf's own
/// files, which most programs and descriptor sets carry along, are treated alike.
void demoteCopies(SchemaFiles& files);

} // namespace pg
