#pragma once

#include "proto/schema/schema_pool.h"

namespace pg {

/// The comment on a definition, as plain text; empty when it has none or is null. A schema that came without
/// comments, as recovered ones do, borrows those of the built-in definition with the same full name.
QString commentOf(const pb::Descriptor* message);
QString commentOf(const pb::FieldDescriptor* field);
QString commentOf(const pb::EnumDescriptor* enumeration);
QString commentOf(const pb::EnumValueDescriptor* value);

} // namespace pg
