#pragma once

#include "proto/io/rope.h"

#include <array>

namespace pg {

/// Gives a binary reader a few contiguous bytes at any offset of a span, also across the pieces of a rope.
class ByteWindow {
public:
    /// Enough for a tag with a varint, or a record's header.
    static constexpr Offset width = 16;

    explicit ByteWindow(const Span& span)
        : m_span(span), m_stretch{span.rope, span.begin, span.data ? span.end : span.begin, span.data} {}

    const Span& span() const { return m_span; }

    /// At least `width` bytes, or all that remain. Valid until the next call.
    std::string_view at(Offset offset) {
        if (m_span.data || (offset >= m_stretch.begin && m_stretch.end - offset >= width)) [[likely]]
            return {m_stretch.data + (offset - m_stretch.begin),
                    static_cast<std::size_t>(m_stretch.end - offset)};
        return slide(offset);
    }

    /// A part of the span, marked as contiguous when it lies in the stretch last looked at.
    Span sub(Offset from, Offset to) const {
        return from >= m_stretch.begin && to <= m_stretch.end ? m_stretch.sub(from, to)
                                                              : Span{m_span.rope, from, to, nullptr};
    }

private:
    std::string_view slide(Offset offset);

    Span m_span;
    Span m_stretch;
    std::array<char, width> m_joined; // NOLINT(*-member-init): filled before each use.
};

} // namespace pg
