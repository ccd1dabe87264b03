#include "proto/syntax/text_reader.h"

#include "proto/syntax/block_ends.h"
#include "proto/syntax/byte_search.h"

#include <array>

#include <cstring>

namespace pg {
namespace {

enum CharClass : std::uint8_t { Space = 1, Word = 2, Opener = 4, Closer = 8, Quote = 16, Hash = 32 };

constexpr auto charClasses = [] {
    std::array<std::uint8_t, 256> classes{};
    const auto mark = [&](std::string_view chars, CharClass charClass) {
        for (const char c : chars)
            classes[static_cast<unsigned char>(c)] |= charClass;
    };
    mark(" \t\n\r\v\f", Space);
    mark("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", Word);
    mark("{<", Opener);
    mark("}>", Closer);
    mark("\"'", Quote);
    mark("#", Hash);

    return classes;
}();

constexpr unsigned structural = Opener | Closer | Quote | Hash;

bool is(char c, unsigned classes) {
    return (charClasses[static_cast<unsigned char>(c)] & classes) != 0;
}

const char* findStructural(const char* next, const char* limit) {
    return findAnyOf<'{', '}', '<', '>', '"', '\'', '#'>(next, limit);
}

const char* skipAll(const char* next, const char* limit, unsigned classes) {
    while (next < limit && is(*next, classes))
        ++next;
    return next;
}

} // namespace

std::string compactName(std::string_view name) {
    std::string compact(name);
    std::erase_if(compact, [](char c) { return is(c, Space); });
    return compact;
}

TextReader::TextReader(const Span& span, BlockEnds* blockEnds) : m_span(span), m_blockEnds(blockEnds) {
    moveTo(span.begin);
    if (span.begin == 0 && std::string_view(m_next, m_limit).starts_with(utf8ByteOrderMark))
        m_next += utf8ByteOrderMark.size();
    skipTrivia();
}

void TextReader::seek(Cursor cursor) {
    m_run = cursor.run;
    if (m_run >= 0) {
        moveTo(m_run);
        readName(m_runName);
    }
    moveTo(cursor.at);
}

void TextReader::moveTo(Offset at) {
    const std::string_view stretch = m_span.stretchAt(at);
    m_next = stretch.data();
    m_limit = m_next + stretch.size();
    m_stretchBegin = at;
    m_stretchEnd = at + std::ssize(stretch);
}

bool TextReader::refill() {
    if (m_stretchEnd == m_span.end)
        return false;
    moveTo(m_stretchEnd);
    return true;
}

Span TextReader::spanFrom(Offset begin, Offset end) const {
    if (begin < m_stretchBegin || end > m_stretchEnd)
        return m_span.sub(begin, end);
    return {m_span.rope, begin, end, m_limit - (m_stretchEnd - begin)};
}

inline void TextReader::skipTrivia() {
    for (;;) {
        m_next = skipAll(m_next, m_limit, Space);
        if (peek() == '#')
            skipComment();
        else if (!atEnd() || !refill())
            return;
    }
}

void TextReader::skipComment() {
    do {
        const void* newline = std::memchr(m_next, '\n', m_limit - m_next);
        m_next = newline ? static_cast<const char*>(newline) : m_limit;
    } while (atEnd() && refill());
}

bool TextReader::skipString() {
    const char quote = *m_next++;
    for (;;) {
        m_next = findAnyOf<'"', '\'', '\\', '\n'>(m_next, m_limit);
        if (atEnd() || *m_next == '\n')
            return false;
        const char stop = *m_next++;
        if (stop == quote)
            return true;
        if (stop == '\\' && !atEnd() && *m_next != '\n')
            ++m_next;
    }
}

/// Moves past the block that opens here and gives its closer's offset, unless the text or the budget ends
/// first.
std::optional<Offset> TextReader::skipBlock() {
    std::array<Offset, 128> openers; // NOLINT(*-member-init): only entries below `depth` are read.
    const Offset first = position();
    Offset nextPause = first + BlockEnds::smallestKept;
    for (std::size_t depth = 0;;) {
        m_next = findStructural(m_next, m_limit);
        const Offset at = position();
        if (at >= nextPause) [[unlikely]] {
            const auto known = m_blockEnds ? m_blockEnds->closerOf(first) : std::nullopt;
            if (known && *known < m_span.end) {
                moveTo(*known + 1);
                return known;
            }
            if (at - first >= m_skipBudget)
                return std::nullopt;
            nextPause = at + BlockEnds::smallestKept;
        }
        if (atEnd()) {
            if (!refill())
                return std::nullopt;
        } else if (is(*m_next, Opener)) {
            if (depth < openers.size())
                openers[depth] = at;
            ++depth;
            ++m_next;
        } else if (is(*m_next, Closer)) {
            ++m_next;
            if (--depth < openers.size() && at - openers[depth] >= BlockEnds::smallestKept && m_blockEnds)
                m_blockEnds->remember(openers[depth], at);
            if (depth == 0) {
                m_skipBudget -= at - first;
                return at;
            }
        } else if (*m_next == '#') {
            skipComment();
        } else {
            skipString();
        }
    }
}

/// Moves to the next field, and gives the end of the one just read.
Offset TextReader::skipSeparator(Field& field) {
    skipTrivia();
    if (peek() != ',' && peek() != ';')
        return field.end;
    field.mark = position();
    ++m_next;
    skipTrivia();
    return field.mark + 1;
}

bool TextReader::next(Field& field) {
    if (isDone())
        return false;
    field.begin = position();
    field.mark = field.run = -1;
    field.bits = field.number = 0;
    field.flaw = Flaw::None;
    if (m_run >= 0) {
        readElement(field);
        return true;
    }
    if (!readName(field.name)) {
        readDamage(field, Flaw::ExpectedName);
        return true;
    }
    skipTrivia();
    const bool hasColon = peek() == ':';
    if (hasColon) {
        ++m_next;
        skipTrivia();
    }
    if (peek() == '[')
        openList(field);
    else if (m_entersBlocks && is(peek(), Opener))
        enterBlock(field);
    else if ((hasColon || is(peek(), Opener)) && readValue(field))
        field.end = skipSeparator(field);
    else
        readDamage(field, Flaw::ExpectedValue);
    return true;
}

void TextReader::enterBlock(Field& field) {
    field.form = Form::Block;
    field.bits = static_cast<unsigned char>(peek() == '{' ? '}' : '>');
    ++m_next;
    field.end = position();
    field.value = spanFrom(field.end, field.end);
    skipTrivia();
}

bool TextReader::leaveBlock(const Field& block) {
    if (m_run >= 0 || peek() != static_cast<char>(block.bits))
        return false;
    ++m_next;
    Field closer;
    skipSeparator(closer);
    return true;
}

bool TextReader::readName(std::string_view& name) {
    const char* end = skipAll(m_next, m_limit, Word);
    if (peek() == '[') {
        while (end < m_limit && *end != ']' && !is(*end, structural) && end - m_next < 4096)
            ++end;
        if (end == m_limit || *end++ != ']')
            return false;
    }
    name = {m_next, end};
    m_next = end;
    return !name.empty();
}

bool TextReader::readValue(Field& field) {
    if (is(peek(), Opener))
        readBlock(field);
    else if (is(peek(), Quote))
        readStrings(field);
    else
        return readToken(field);
    return true;
}

void TextReader::readBlock(Field& field) {
    const char expectedCloser = peek() == '{' ? '}' : '>';
    const Offset opener = position();
    const std::optional<Offset> closer = skipBlock();
    field.form = Form::Block;
    field.end = position();
    field.value = spanFrom(opener + 1, closer.value_or(field.end));
    if (!closer) {
        field.flaw = field.end == m_span.end ? Flaw::UnclosedBlock : Flaw::Unfinished;
        moveTo(m_span.end);
    } else if (spanFrom(*closer, field.end).byteAt(*closer) != expectedCloser) {
        field.flaw = Flaw::WrongCloser;
    }
}

void TextReader::readStrings(Field& field) {
    const Offset begin = position();
    field.form = Form::String;
    do {
        if (!skipString())
            field.flaw = Flaw::UnclosedString;
        field.end = position();
        if (field.flaw != Flaw::None && m_next[-1] == '\r')
            --field.end;
        field.value = spanFrom(begin, field.end);
        skipTrivia();
    } while (is(peek(), Quote) && field.flaw == Flaw::None);
}

bool TextReader::readToken(Field& field) {
    const Offset begin = position();
    if (peek() == '-') {
        ++m_next;
        skipTrivia();
    }
    const char* const first = m_next;
    const auto isExponentSign = [&] {
        return (peek() == '-' || peek() == '+') && m_next > first && (m_next[-1] | 0x20) == 'e';
    };
    for (m_next = skipAll(m_next, m_limit, Word); peek() == '.' || isExponentSign();)
        m_next = skipAll(m_next + 1, m_limit, Word);
    field.form = Form::Token;
    field.end = position();
    field.value = spanFrom(begin, field.end);
    return m_next != first;
}

void TextReader::openList(Field& field) {
    ++m_next;
    skipTrivia();
    if (peek() != ']') {
        m_run = field.begin;
        m_runName = field.name;
        field.begin = position();
        return readElement(field);
    }
    field.form = Form::EmptyRun;
    field.value = spanFrom(position(), position());
    ++m_next;
    field.end = position();
    field.end = m_lastListEnd = skipSeparator(field);
}

void TextReader::readElement(Field& field) {
    const Offset run = std::exchange(m_run, -1);
    m_lastListEnd = field.begin;
    field.name = m_runName;
    if (!readValue(field))
        return readDamage(field, Flaw::BadList);
    field.run = run;
    m_lastListEnd = field.end;
    skipTrivia();
    if (peek() == ',') {
        field.mark = position();
        ++m_next;
        skipTrivia();
        if (peek() != ']' && !atEnd()) {
            m_run = run;
            return;
        }
    }
    if (field.flaw == Flaw::None && (field.mark >= 0 || peek() != ']'))
        field.flaw = Flaw::BadList;
    if (peek() == ']') {
        ++m_next;
        Field list{.end = position()};
        m_lastListEnd = skipSeparator(list);
    }
}

/// Takes the rest of the line, but never half of a block, so that damage has balanced braces.
void TextReader::readDamage(Field& field, Flaw flaw) {
    moveTo(field.begin);
    field.end = field.begin;
    if (is(peek(), Closer)) {
        ++m_next;
        field.end = position();
    }
    for (bool stray = field.end > field.begin; !stray && (!atEnd() || refill());) {
        const char c = *m_next;
        if (c == '\n' || is(c, Closer | Hash))
            break;
        if (is(c, Opener))
            skipBlock();
        else if (is(c, Quote))
            skipString();
        else
            ++m_next;
        if (!is(c, Space))
            field.end = position();
    }
    field.form = Form::Damage;
    field.flaw = flaw;
    field.name = {};
    field.value = spanFrom(field.begin, field.end);
    skipTrivia();
}

} // namespace pg
