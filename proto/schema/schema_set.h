#pragma once

#include "proto/schema/message_type.h"

#include <mutex>

namespace pg {

/// Every schema in force, in order of precedence: the user's, then the built-in ones. Thread-safe, and
/// immutable as seen from outside; loading a schema makes a new set.
class SchemaSet : public std::enable_shared_from_this<SchemaSet> {
public:
    explicit SchemaSet(std::vector<SchemaPoolPtr> pools);

    /// The built-in schemas alone.
    static std::shared_ptr<const SchemaSet> builtin();

    /// The user's pools, the first of which wins, ahead of the built-in one.
    static std::shared_ptr<const SchemaSet> withBuiltin(std::vector<SchemaPoolPtr> userPools);

    const std::vector<SchemaPoolPtr>& pools() const { return m_pools; }

    /// The pool that owns a descriptor, or null.
    const SchemaPool* poolOf(const pb::Descriptor& descriptor) const;

    /// For a descriptor from one of the pools. Its extensions come from all of them.
    const MessageType& type(const pb::Descriptor& descriptor) const;

    /// By full name; null when there is none.
    const MessageType* find(std::string_view fullName) const;

    /// By the name after the last slash of an Any's URL, which is never fetched.
    const MessageType* findByUrl(std::string_view url) const { return find(url.substr(url.rfind('/') + 1)); }

    /// By a name that a person typed: the full name, or an ending of it that only one type has.
    Result<const MessageType*> resolve(std::string_view name) const;

    /// The extensions of a message, by its full name; of two with one number, the first wins.
    std::span<const pb::FieldDescriptor* const> extensionsOf(const pb::Descriptor& descriptor) const;

private:
    std::vector<SchemaPoolPtr> m_pools;
    std::unordered_map<std::string_view, std::vector<const pb::FieldDescriptor*>> m_extensions;
    mutable std::mutex m_mutex;
    mutable std::unordered_map<const pb::Descriptor*, MessageType> m_types;
};

using SchemaSetPtr = std::shared_ptr<const SchemaSet>;

} // namespace pg
