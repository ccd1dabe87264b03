#pragma once

#include "proto/syntax/field.h"

namespace pg {

/// Looks at the lines around a place between the tokens of a text, reading only what is near.
class TextLines {
public:
    explicit TextLines(const Rope& text) : m_text(text.span()) {}

    /// The rest of a line that holds no more tokens.
    struct Tail {
        Range comment; ///< Empty, at the line break, when there is none.
        Offset nextLine = 0;

        bool hasBreak() const { return nextLine > comment.end; }
    };

    Offset afterBlanks(Offset at) const;
    Offset beforeBlanks(Offset at) const;

    /// The start of the line, when only blanks precede `at` on it.
    std::optional<Offset> startIfFirst(Offset at) const;

    /// Nothing when another token follows `at` on its line.
    std::optional<Tail> tailIfLast(Offset at) const;

    /// The blanks that start the line of `at`; none when the line is very long.
    std::string indentAt(Offset at) const;

    /// The start of the comment lines directly above a line; the line's own start when there are none.
    Offset commentsAbove(Offset lineStart) const;

    /// The comments above a field and at the end of its first line, without their `#`.
    std::string commentOf(const Field& field) const;

    /// The line break that is used near a place.
    std::string_view lineBreakNear(Offset at) const;

    /// One step of indentation, as the start of the text shows it.
    std::string indentStep() const;

    bool isStart(Offset at) const;
    std::string text(Range range) const { return m_text.sub(range.begin, range.end).toString(); }

private:
    char charAt(Offset at) const { return at >= 0 && at < m_text.end ? m_text.byteAt(at) : '\0'; }
    std::optional<Offset> lineStart(Offset at) const;

    Span m_text;
};

} // namespace pg
