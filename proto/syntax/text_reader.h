#pragma once

#include "proto/syntax/field.h"

#include <limits>

namespace pg {

class BlockEnds;

/// Reads one level of text format without allocating. Each element of a list comes as a field of its own.
/// After damage it resumes on the next line. The pieces of the rope must meet between tokens, as edits do.
class TextReader {
public:
    explicit TextReader(const Span& span, BlockEnds* blockEnds = nullptr);

    bool next(Field& field);
    bool isDone() const { return atEnd() && m_run < 0; }

    Cursor cursor() const { return {position(), m_run}; }
    void seek(Cursor cursor);

    /// Where the list that was closed last ends, its separator included.
    Offset lastListEnd() const { return m_lastListEnd; }

    /// Gives up on a block, as Flaw::Unfinished, after skipping about this many bytes in all.
    void limitSkipping(Offset bytes) { m_skipBudget = bytes; }

    /// Makes next() stop inside a block that is not in a list, so that one pass reads every depth. Such a
    /// field has an empty value.
    void enterBlocks() { m_entersBlocks = true; }

    /// Moves past the closer of a block that was entered, if that comes next.
    bool leaveBlock(const Field& block);

private:
    Offset position() const { return m_stretchEnd - (m_limit - m_next); }
    char peek() const { return m_next < m_limit ? *m_next : '\0'; }
    bool atEnd() const { return m_next == m_limit; }
    void moveTo(Offset at);
    bool refill();
    Span spanFrom(Offset begin, Offset end) const;

    void skipTrivia();
    void skipComment();
    bool skipString();
    std::optional<Offset> skipBlock();
    Offset skipSeparator(Field& field);

    bool readName(std::string_view& name);
    bool readValue(Field& field);
    void readBlock(Field& field);
    void enterBlock(Field& field);
    void readStrings(Field& field);
    bool readToken(Field& field);
    void openList(Field& field);
    void readElement(Field& field);
    void readDamage(Field& field, Flaw flaw);

    Span m_span;
    BlockEnds* m_blockEnds;
    const char* m_next = nullptr;
    const char* m_limit = nullptr;
    Offset m_stretchBegin = 0;
    Offset m_stretchEnd = 0;
    Offset m_run = -1;
    std::string_view m_runName;
    Offset m_lastListEnd = -1;
    Offset m_skipBudget = std::numeric_limits<Offset>::max();
    bool m_entersBlocks = false;
};

/// A bracketed name without the white space that it may hold; any other name as it is.
std::string compactName(std::string_view name);

constexpr std::string_view utf8ByteOrderMark = "\xef\xbb\xbf";

} // namespace pg
