#pragma once

#include "proto/schema/schema_set.h"

#include <map>

namespace pg {

class LensRegistry;

/// How to read a value that the schema does not explain: an unknown field, or what a bytes field holds.
struct Reading {
    ValueType type = ValueType::Bytes;
    bool isPacked = false;   ///< A run of numbers of `type`.
    std::string messageType; ///< For ValueType::Message: a full name, or empty for no schema.

    bool operator==(const Reading&) const = default;
};

/// What gives a snapshot's bytes their meaning. Replacing it keeps the edits and their history.
struct Interpretation {
    SchemaSetPtr schemas;
    const MessageType* type = nullptr; ///< Of the root, or of a stream's records; null for no schema.
    std::shared_ptr<const LensRegistry> lenses; ///< May be null.

    /// The user's choices, by Node::path() for one value or by Node::fieldPath() for every occurrence.
    std::map<std::string, Reading> readings;
};

using InterpretationPtr = std::shared_ptr<const Interpretation>;

} // namespace pg
