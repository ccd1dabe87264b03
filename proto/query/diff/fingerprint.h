#pragma once

#include "proto/document/scan/level.h"

namespace pg {

/// Seeded afresh in each process, so that no file can be made to collide.
std::uint64_t hashBytes(std::string_view bytes);
std::uint64_t hashPair(std::uint64_t first, std::uint64_t second);

/// Hashes what values mean, whatever their syntax and the order of their fields and keys. Values with one
/// fingerprint are equal; equal values nearly always have one. Each thread needs its own.
class Fingerprinter {
public:
    std::uint64_t ofMessage(const Body& message);

    /// For an item of `level`. `type` is the message that it is, if any.
    std::uint64_t ofItem(const Item& item, const MessageType* type, const Level& level);

    /// Of the value at the end of a chain of singular fields, by their names; nothing when it is absent.
    std::optional<std::uint64_t> ofField(const Body& message, std::span<const std::string> names);

    /// One for each value of the message and of its singular messages, sorted, for telling how alike two are.
    std::vector<std::uint64_t> ofParts(const Body& message);

    /// Of the message's own singular scalars, apart from one.
    std::uint64_t ofScalarsExcept(const Body& message, std::string_view name);

    /// Of the bytes as they are written.
    std::uint64_t ofBytes(const Span& bytes) { return hashBytes(bytes.view(m_scratch)); }

    static bool isMessage(const Item& item, const MessageType* type);

private:
    /// Lends the level of the next depth, scanned.
    template <typename Use>
    auto withLevel(const Body& body, const Use& use);

    std::uint64_t ofScalar(const Item& item);
    bool meansNothing(const Item& item);
    void addParts(const Body& message, std::uint64_t place, std::vector<std::uint64_t>& parts);

    std::deque<Level> m_levels;
    std::size_t m_depth = 0;
    std::string m_scratch;
};

} // namespace pg
