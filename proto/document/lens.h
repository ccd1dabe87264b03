#pragma once

#include "proto/document/node.h"

namespace pg {

/// Knows something about a message type or a field that a schema cannot say. Stateless and thread-safe.
/// A user's schema may reuse a name with other fields, so a lens takes nothing about a type for granted.
class Lens {
public:
    virtual ~Lens() = default;

    /// The full names of the messages and fields that it speaks for.
    virtual std::vector<std::string> subjects() const = 0;

    /// One line for a collapsed row; nothing leaves it to the generic summary. Must be quick at any size.
    virtual std::optional<QString> summary(const Node& /*node*/) const { return std::nullopt; }

    /// For a bytes value, the full name of the message that it holds; otherwise empty.
    virtual std::string nestedType(const Node& /*bytes*/) const { return {}; }
};

class LensRegistry {
public:
    void add(const std::shared_ptr<const Lens>& lens);

    /// The lenses that speak for a full name.
    std::span<const Lens* const> about(std::string_view subject) const;

    /// The lenses of a node's field, then those of the message that it is or holds.
    std::vector<const Lens*> about(const Node& node) const;

    const std::vector<std::shared_ptr<const Lens>>& all() const { return m_lenses; }

private:
    std::vector<std::shared_ptr<const Lens>> m_lenses;
    std::map<std::string, std::vector<const Lens*>, std::less<>> m_bySubject;
};

} // namespace pg
