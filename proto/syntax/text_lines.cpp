#include "proto/syntax/text_lines.h"

#include "proto/syntax/text_reader.h"

namespace pg {
namespace {

constexpr Offset nearby = 4096;

bool isBlank(char c) {
    return c == ' ' || c == '\t';
}

} // namespace

bool TextLines::isStart(Offset at) const {
    return at == 0 || (at == std::ssize(utf8ByteOrderMark) && text({0, at}) == utf8ByteOrderMark);
}

Offset TextLines::afterBlanks(Offset at) const {
    while (isBlank(charAt(at)))
        ++at;
    return at;
}

Offset TextLines::beforeBlanks(Offset at) const {
    while (isBlank(charAt(at - 1)))
        --at;
    return at;
}

std::optional<Offset> TextLines::startIfFirst(Offset at) const {
    at = beforeBlanks(at);
    return isStart(at) || charAt(at - 1) == '\n' ? std::optional(at) : std::nullopt;
}

std::optional<TextLines::Tail> TextLines::tailIfLast(Offset at) const {
    const Offset begin = afterBlanks(at);
    const auto isLineEnd = [&](Offset i) {
        return i == m_text.end || charAt(i) == '\n' || (charAt(i) == '\r' && charAt(i + 1) == '\n');
    };
    Offset end = begin;
    if (charAt(begin) == '#') {
        while (!isLineEnd(end))
            ++end;
    }
    if (!isLineEnd(end))
        return std::nullopt;
    return Tail{{begin, end}, std::min(m_text.end, end + (charAt(end) == '\r' ? 2 : 1))};
}

std::optional<Offset> TextLines::lineStart(Offset at) const {
    for (const Offset limit = at - nearby; at > limit; --at) {
        if (isStart(at) || charAt(at - 1) == '\n')
            return at;
    }
    return std::nullopt;
}

std::string TextLines::indentAt(Offset at) const {
    const std::optional<Offset> start = lineStart(at);
    return start ? text({*start, afterBlanks(*start)}) : std::string();
}

Offset TextLines::commentsAbove(Offset start) const {
    for (const Offset limit = start - 16 * nearby; !isStart(start) && start > limit;) {
        const std::optional<Offset> above = lineStart(start - 1);
        if (!above || charAt(afterBlanks(*above)) != '#')
            break;
        start = *above;
    }
    return start;
}

std::string TextLines::commentOf(const Field& field) const {
    std::string comment;
    const auto take = [&](const Tail& tail) {
        const Offset begin = std::min(afterBlanks(tail.comment.begin + 1), tail.comment.end);
        comment += (comment.empty() ? "" : "\n") + text({begin, tail.comment.end});
        return tail.nextLine;
    };
    if (const std::optional<Offset> start = startIfFirst(field.begin)) {
        for (Offset line = commentsAbove(*start); line < *start;)
            line = take(tailIfLast(line).value_or(Tail{{line, line}, *start}));
    }
    std::optional<Tail> tail = field.form == Form::Block ? tailIfLast(field.value.begin) : std::nullopt;
    if (!tail || tail->comment.empty())
        tail = tailIfLast(std::max(field.end, field.mark + 1));
    if (tail && !tail->comment.empty())
        take(*tail);
    return comment;
}

std::string_view TextLines::lineBreakNear(Offset at) const {
    for (Offset distance = 0; distance < nearby; ++distance) {
        for (const Offset place : {at + distance, at - distance}) {
            if (charAt(place) == '\n')
                return charAt(place - 1) == '\r' ? "\r\n" : "\n";
        }
    }
    return "\n";
}

std::string TextLines::indentStep() const {
    const std::string start = m_text.prefix(4 * nearby).toString();
    for (std::size_t at = start.find('\n'); at != std::string::npos; at = start.find('\n', at + 1)) {
        const std::size_t token = start.find_first_not_of(" \t", at + 1);
        if (token != std::string::npos && token > at + 1 &&
            std::string_view("#\r\n\"'").find(start[token]) == std::string_view::npos)
            return start.substr(at + 1, token - at - 1);
    }
    return "  ";
}

} // namespace pg
