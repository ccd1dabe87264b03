#pragma once

#include "proto/document/node.h"

#include <QRandomGenerator>

#include <google/protobuf/message.h>

namespace pg::test {

using MessagePtr = std::unique_ptr<pb::Message>;

/// The built-in schemas and those of tests/data/kinds: t.M (proto3), u.N and u.Strict (proto2).
const SchemaSetPtr& kindSchemas();

/// A root over some bytes. An empty type name means no schema.
Node rootOf(std::string bytes, std::string_view typeName = "t.M", Syntax syntax = Syntax::Wire,
            Effort effort = Effort::Full);

/// An empty DynamicMessage. Its descriptor must outlive the program's tests, as those of kindSchemas() do.
MessagePtr newMessage(const pb::Descriptor& type);

/// What libprotobuf reads; null when it refuses. Text may set a field twice, as merging allows.
MessagePtr parseMessage(const pb::Descriptor& type, std::string_view bytes, Syntax syntax = Syntax::Wire);

MessagePtr randomMessage(const pb::Descriptor& type, QRandomGenerator& random, int depth = 3);

/// Often an extreme. Floats are never NaNs with a payload, and strings are UTF-8.
Value randomValue(const pb::FieldDescriptor& field, QRandomGenerator& random);

/// Sets a field or, from index 0 on, an element; an index past the end appends.
void setByReflection(pb::Message& message, const pb::FieldDescriptor& field, const Value& value,
                     int index = -1);
Value getByReflection(const pb::Message& message, const pb::FieldDescriptor& field, int index = -1);

/// Equal for equal messages, with floats compared by bits and the last of a map's duplicate keys winning.
std::string canonical(const pb::Message& message);

/// The same from nodes, without unknown fields, to compare what we read with what libprotobuf reads.
std::string canonical(const Node& message);
std::string canonicalWithoutUnknown(const pb::Message& message);

} // namespace pg::test
