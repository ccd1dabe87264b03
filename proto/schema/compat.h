#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/stubs/common.h>

/// Everything that differs between protobuf 3.21 and the current releases.
#define PG_PROTOBUF_HAS_EDITIONS (GOOGLE_PROTOBUF_VERSION >= 5027000)

namespace pg {

namespace pb = google::protobuf;

/// The JSON converter of 3.21 skips them without a word.
constexpr bool jsonHoldsGroupsAndExtensions = PG_PROTOBUF_HAS_EDITIONS;

// The function that libprotobuf's error collectors override, and the type of its text arguments.
#if PG_PROTOBUF_HAS_EDITIONS
#define PG_RECORD_ERROR RecordError
using CollectedText = absl::string_view;
#else
#define PG_RECORD_ERROR AddError
using CollectedText = const std::string&;
#endif

/// Whether a number that the field's enum does not declare becomes an unknown field.
inline bool hasClosedEnum(const pb::FieldDescriptor& field) {
#if PG_PROTOBUF_HAS_EDITIONS
    return field.legacy_enum_field_treated_as_closed();
#else
    return field.enum_type() && field.file()->syntax() != pb::FileDescriptor::SYNTAX_PROTO3;
#endif
}

inline bool isProto2(const pb::FileDescriptor& file) {
#if PG_PROTOBUF_HAS_EDITIONS
    pb::FileDescriptorProto heading;
    file.CopyHeadingTo(&heading);
    return heading.syntax().empty() || heading.syntax() == "proto2";
#else
    return file.syntax() != pb::FileDescriptor::SYNTAX_PROTO3;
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
