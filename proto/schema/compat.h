#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/stubs/common.h>

/// Everything that differs between protobuf 3.21 and the current releases.
#define PG_PROTOBUF_HAS_EDITIONS (GOOGLE_PROTOBUF_VERSION >= 5027000)

namespace pg {

namespace pb = google::protobuf;

/// The JSON converter of 3.21 skips them without a word.
constexpr bool jsonHoldsGroupsAndExtensions = PG_PROTOBUF_HAS_EDITIONS;

/// Whether a number that the field's enum does not declare becomes an unknown field.
inline bool hasClosedEnum(const pb::FieldDescriptor& field) {
#if PG_PROTOBUF_HAS_EDITIONS
    return field.legacy_enum_field_treated_as_closed();
#else
    return field.enum_type() && field.file()->syntax() != pb::FileDescriptor::SYNTAX_PROTO3;
#endif
}

inline bool requiresUtf8(const pb::FieldDescriptor& field) {
#if PG_PROTOBUF_HAS_EDITIONS
    return field.requires_utf8_validation();
#else
    return field.type() == pb::FieldDescriptor::TYPE_STRING &&
           field.file()->syntax() == pb::FileDescriptor::SYNTAX_PROTO3;
#endif
}

} // namespace pg
