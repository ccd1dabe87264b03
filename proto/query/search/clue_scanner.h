#pragma once

#include "proto/query/search/matcher.h"

namespace pg {

/// Tells from raw bytes alone which stretches of a document cannot hold a matching string. Reads ahead and
/// remembers, so that asking about small neighbours, or about nested stretches, reads each byte once.
class ClueScanner {
public:
    ClueScanner(const Matcher& matcher, Rope document)
        : m_matcher(matcher), m_document(std::move(document)) {}

    /// In text, an escape or a string in several pieces can hide anything, so those count as clues.
    bool mayHoldMatch(const Span& span, bool isText);

private:
    Offset firstClue(const Span& span, bool isText) const;

    const Matcher& m_matcher;
    Rope m_document;
    Range m_clear; ///< No clue lies wholly inside it.
    bool m_endsAtClue = false;
};

} // namespace pg
