#pragma once

#include "proto/io/source.h"

#include <span>
#include <vector>

namespace pg {

struct Range {
    Offset begin = 0;
    Offset end = 0;

    Offset size() const { return end - begin; }
    bool empty() const { return begin == end; }
    bool contains(Offset at) const { return begin <= at && at < end; }
    bool operator==(const Range&) const = default;
};

/// A stretch of a rope that is contiguous in memory.
struct Chunk {
    const char* data = nullptr;
    Range range;
    const SourcePtr* source = nullptr;

    std::string_view view() const { return {data, static_cast<std::size_t>(range.size())}; }
};

struct Splice;
struct Span;

/// An immutable sequence of bytes that is cheap to copy. Splicing returns a new rope that shares every
/// untouched piece, at a cost that follows the number of splices. Thread-safe.
class Rope {
public:
    Rope() = default;
    explicit Rope(SourcePtr source);
    explicit Rope(std::string bytes);

    Offset size() const { return m_size; }
    bool empty() const { return m_size == 0; }

    /// The whole rope; valid while this object lives and stays in place.
    Span span() const;

    /// The chunk that holds a byte, for `0 <= at < size()`.
    Chunk chunkAt(Offset at) const;

    Rope slice(Range range) const;
    std::string toString() const;

    /// Applies splices that are in order and do not overlap.
    Rope spliced(std::span<const Splice> splices) const;

    /// True for copies of one rope, without comparing bytes.
    bool isSameAs(const Rope& other) const { return m_root == other.m_root; }

    /// Fails when any source can no longer be trusted.
    Status verify() const;

private:
    struct Branch;
    class Splicer;

    std::shared_ptr<const Branch> m_root;
    Offset m_size = 0;
};

/// Replaces a range by `text` followed by `shared`, which is referred to instead of copied.
struct Splice {
    Range range;
    std::string text;
    Rope shared;
    Rope parts; ///< If it was joined from several, what OffsetMap::partsFor() gave for them.

    Offset newSize() const { return std::ssize(text) + shared.size(); }
};

/// A range of a rope that owns nothing, as a string_view does.
struct Span {
    const Rope* rope = nullptr;
    Offset begin = 0;
    Offset end = 0;
    const char* data = nullptr; ///< The byte at `begin`, when the span is known to be contiguous.

    Offset size() const { return end - begin; }
    bool empty() const { return begin == end; }
    Range range() const { return {begin, end}; }

    /// A part of this span, by offsets in the rope.
    Span sub(Offset from, Offset to) const {
        return {rope, from, to, data ? data + (from - begin) : nullptr};
    }
    Span prefix(Offset most) const { return size() > most ? sub(begin, begin + most) : *this; }

    /// The longest contiguous stretch that starts at `at` and stays inside the span.
    std::string_view stretchAt(Offset at) const {
        return data ? std::string_view(data + (at - begin), static_cast<std::size_t>(end - at)) : lookUp(at);
    }
    char byteAt(Offset at) const { return stretchAt(at).front(); }

    /// The bytes in one piece, copied into `scratch` only when they are not contiguous.
    std::string_view view(std::string& scratch) const {
        return data ? std::string_view(data, static_cast<std::size_t>(size())) : gather(scratch);
    }

    template <typename Visit>
    void forEachStretch(const Visit& visit) const {
        for (Offset at = begin; at < end;) {
            const std::string_view stretch = stretchAt(at);
            visit(stretch);
            at += std::ssize(stretch);
        }
    }

    std::string toString() const;
    Rope toRope() const { return empty() ? Rope() : rope->slice(range()); }

    /// Skips memory that both sides share, so an edited rope compares quickly with its original.
    bool hasSameBytes(const Span& other) const {
        return size() == other.size() && sharedStart(other) == size();
    }

    /// How many bytes both begin with, as quickly.
    Offset sharedStart(const Span& other) const;

private:
    std::string_view lookUp(Offset at) const;
    std::string_view gather(std::string& scratch) const;
};

} // namespace pg
