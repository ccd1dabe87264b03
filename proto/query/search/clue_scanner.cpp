#include "proto/query/search/clue_scanner.h"

#include "proto/syntax/text_literal.h"

namespace pg {

/// The end of the span when there is none. Where two pieces of the rope meet, a clue could straddle them.
Offset ClueScanner::firstClue(const Span& span, bool isText) const {
    const std::string_view whole = span.stretchAt(span.begin);
    std::size_t first = std::ssize(whole) < span.size() ? whole.size() - 1 : whole.size();
    if (isText)
        first = std::min(first, firstObscurity(whole));
    for (const LiteralFinder& clue : m_matcher.clues())
        first = std::min(first, clue.findIn(whole.substr(0, first + clue.size())));
    return span.begin + static_cast<Offset>(first);
}

bool ClueScanner::mayHoldMatch(const Span& span, bool isText) {
    if (m_matcher.clues().empty())
        return true;
    if (span.empty())
        return false;
    if (!span.rope || !span.rope->isSameAs(m_document))
        return firstClue(span, isText) < span.end;

    const bool isKnown = span.begin >= m_clear.begin && (m_endsAtClue ? span.begin : span.end) <= m_clear.end;
    if (!isKnown) {
        const Offset readAhead = isText ? 2 << 10 : 32 << 10;
        const Offset end = std::max(span.end, std::min(m_document.size(), span.begin + readAhead));
        m_clear = {span.begin, firstClue(Span{&m_document, span.begin, end}, isText)};
        m_endsAtClue = m_clear.end < end;
    }
    return span.end > m_clear.end;
}

} // namespace pg
