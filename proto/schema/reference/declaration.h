#pragma once

#include "proto/schema/schema_pool.h"

#include <string>

namespace pg {

/// The parts of a field's declaration in `.proto` source.
struct FieldDeclaration {
    std::string label; ///< Empty where the syntax has none.
    std::string type;  ///< Such as "int32", "Outer.Inner", "map<string, Value>" or "group".
    std::string name;
    std::vector<std::string> options; ///< Each as "name = value", the default value included.
};

FieldDeclaration declarationOf(const pb::FieldDescriptor& field);

/// The shortest name that means `fullName` inside `scope`, a message or a package of `file`.
std::string nameWithin(std::string_view fullName, std::string_view scope, const pb::FileDescriptor& file);

/// The options that are set, each as "name = value". Custom ones are looked up in the pool of `file`.
std::vector<std::string> spelledOptions(const pb::Message& options, const pb::FileDescriptor& file);

/// The name of the value of an enum field that only some protobuf releases have; empty when it is absent or
/// unset.
std::string enumValueIfAny(const pb::Message& message, const char* fieldName);

std::string quotedText(std::string_view text);

} // namespace pg
