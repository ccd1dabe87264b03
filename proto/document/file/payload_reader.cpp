#include "proto/document/file/payload_text.h"

#include "proto/syntax/text_literal.h"
#include "proto/syntax/text_reader.h"

#include <charconv>

namespace pg {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view hexDigits = "0123456789abcdefABCDEF";
constexpr std::size_t nowhere = std::string_view::npos;

bool consistsOf(std::string_view text, std::string_view allowed) {
    return text.find_first_not_of(allowed) == nowhere;
}

std::string_view takeFront(std::string_view& text, std::size_t size) {
    const std::string_view taken = text.substr(0, size);
    text.remove_prefix(taken.size());
    return taken;
}

/// Moves the first `head` bytes and the last `tail` into the style, each with the blanks next to it.
void peel(std::string_view& text, PayloadStyle& style, std::size_t head, std::size_t tail = 0) {
    const std::size_t kept = text.substr(0, text.size() - tail).find_last_not_of(blanks) + 1;
    style.closing.insert(0, text.substr(kept));
    text = text.substr(0, kept);
    style.opening += takeFront(text, text.find_first_not_of(blanks, head));
}

Payload startPayload(std::string_view& text, PayloadStyle::Form form) {
    Payload payload{{}, {.form = form}};
    peel(text, payload.style, text.starts_with(utf8ByteOrderMark) ? utf8ByteOrderMark.size() : 0);
    return payload;
}

std::optional<Payload> unlessEmpty(Payload payload) {
    payload.style.size = payload.bytes.size();
    return payload.bytes.empty() ? std::nullopt : std::optional(std::move(payload));
}

template <typename Integer>
std::optional<Integer> wholeNumber(std::string_view digits, int base) {
    Integer number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    return error == std::errc() && end == digits.data() + digits.size() ? std::optional(number)
                                                                        : std::nullopt;
}

bool appendHexPairs(Payload& payload, std::string_view digits) {
    if (digits.empty() || digits.size() % 2 != 0 || !consistsOf(digits, hexDigits))
        return false;
    payload.bytes +=
        QByteArray::fromHex(QByteArray::fromRawData(digits.data(), std::ssize(digits))).toStdString();
    payload.style.isUpperCase |= digits.find_first_of("ABCDEF") != nowhere;
    return true;
}

// Dumps

/// Reads the bytes that follow an offset, up to the column of characters.
bool appendDumpLine(Payload& payload, std::string_view line) {
    const bool isXxd = payload.style.form == PayloadStyle::Form::Xxd;
    takeFront(line, line.find_first_not_of(": \t"));
    line = line.substr(0, std::min(line.find_first_of("|>\r"), line.find(isXxd ? "  " : "   ")));
    for (int count = 0; (isXxd || count < 16) && !consistsOf(line, blanks); ++count) {
        takeFront(line, line.find_first_not_of(blanks));
        const std::string_view group = takeFront(line, line.find_first_of(blanks));
        if ((!isXxd && group.size() != 2) || !appendHexPairs(payload, group))
            return false;
    }
    return true;
}

/// A `*` stands for repeats of the line above, up to the next offset.
void repeatLastLine(std::string& bytes, std::size_t until) {
    constexpr std::size_t lineSize = 16;
    constexpr std::size_t largestDump = 64 << 20;
    while (bytes.size() >= lineSize && bytes.size() < until && until <= largestDump)
        bytes += bytes.substr(bytes.size() - lineSize);
}

// Lists of numbers

/// Peels `[`, or `{` with any declaration before it, and their partners.
bool peelBrackets(std::string_view& text, PayloadStyle& style) {
    const std::string_view head = text.substr(0, 200);
    std::size_t open = head.find('{');
    if (open == nowhere)
        open = head.find('[');
    else if (open > 0 && head.substr(0, open).find('[') == nowhere)
        return false;
    if (open == nowhere || head.substr(0, open).find(':') != nowhere)
        return false;
    const std::size_t close = text.rfind(text[open] == '{' ? '}' : ']');
    if (close == nowhere || close < open)
        return false;
    peel(text, style, open + 1, text.size() - close);
    return true;
}

bool appendDecimal(Payload& payload, std::string_view token) {
    const auto number = wholeNumber<int>(token, 10);
    if (!number || *number < -128 || *number > 255 || (token.size() > 1 && token.front() == '0'))
        return false;
    payload.bytes += static_cast<char>(*number);
    payload.style.isSigned |= *number < 0;
    return true;
}

bool appendHexGroup(Payload& payload, std::string_view token) {
    if (!token.starts_with("0x") && !token.starts_with("0X"))
        return appendHexPairs(payload, token);
    payload.style.prefix = takeFront(token, 2);
    return token.size() == 1 ? appendHexPairs(payload, '0' + std::string(token))
                             : appendHexPairs(payload, token);
}

void noteGap(Payload& payload, std::string_view gap) {
    PayloadStyle& style = payload.style;
    const bool breaksLine = gap.find('\n') != nowhere;
    if (breaksLine && style.perLine == 0) {
        style.perLine = payload.bytes.size();
        style.lineBreak = gap;
    } else if (!breaksLine && style.perGroup == 0) {
        style.perGroup = payload.bytes.size();
        style.separator = gap;
    }
}

std::optional<Payload> readList(std::string_view text, Payload payload) {
    const bool isDecimal = payload.style.form == PayloadStyle::Form::Decimal;
    const std::string_view gaps = isDecimal ? " \t\r\n," : " \t\r\n,:-";
    while (!text.empty()) {
        const std::string_view token = takeFront(text, text.find_first_of(gaps));
        if (!(isDecimal ? appendDecimal(payload, token) : appendHexGroup(payload, token)))
            return std::nullopt;
        const std::string_view gap = takeFront(text, text.find_first_not_of(gaps));
        if (text.empty())
            payload.style.closing.insert(0, gap);
        else
            noteGap(payload, gap);
    }
    return unlessEmpty(std::move(payload));
}

// Base64

bool appendBase64Piece(std::string& bytes, QByteArray& digits) {
    const auto decoded = QByteArray::fromBase64Encoding(digits, QByteArray::AbortOnBase64DecodingErrors);
    bytes.append(decoded.decoded.constData(), decoded.decoded.size());
    return decoded && std::exchange(digits, {}).size() % 4 != 1;
}

void noteBase64Lines(std::string_view text, PayloadStyle& style) {
    if (const std::size_t end = text.find_first_of(blanks); end != nowhere) {
        style.perLine = end;
        style.lineBreak = text.substr(end, text.find_first_not_of(blanks, end) - end);
    }
}

// String literals

/// Peels `b`, `bytearray(b`, parentheses and a final semicolon, up to the quotes.
bool peelToQuotes(std::string_view& text, PayloadStyle& style) {
    const std::size_t first = text.substr(0, 16).find_first_of("\"'");
    const std::string_view head = text.substr(0, first);
    const std::size_t last = text.find_last_not_of(");, \t\r\n");
    if (first == nowhere || !consistsOf(head, "bytearys( \t\r\n") || last <= first ||
        (text[last] != '"' && text[last] != '\''))
        return false;
    peel(text, style, first, text.size() - last - 1);
    return true;
}

bool appendQuotedPieces(std::string& bytes, std::string_view text) {
    while (!text.empty()) {
        std::size_t end = 1;
        while (end < text.size() && text[end] != text.front())
            end += text[end] == '\\' ? 2 : 1;
        if ((text.front() != '"' && text.front() != '\'') || !appendUnquoted(bytes, takeFront(text, end + 1)))
            return false;
        takeFront(text, text.find_first_not_of("b+\\ \t\r\n"));
    }
    return true;
}

bool appendBareEscapes(std::string& bytes, std::string_view text) {
    std::string literal = "\"";
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"' || text[i] == '\\')
            literal += '\\';
        i += text[i] == '\\' && i + 1 < text.size() ? 1 : 0;
        if (text[i] != '\r' && text[i] != '\n')
            literal += text[i];
    }
    return appendUnquoted(bytes, literal + '"');
}

} // namespace

std::optional<Payload> decodeHexDump(std::string_view text) {
    Payload payload = startPayload(text, PayloadStyle::Form::HexDump);
    const std::string_view first = text.substr(0, 24);
    const std::size_t width = first.find_first_not_of('0');
    if (width < 4 || width == nowhere)
        return std::nullopt;
    if (first.substr(width).starts_with(": "))
        payload.style.form = PayloadStyle::Form::Xxd;
    else if (!first.substr(width).starts_with("  ") && (text.find('\n') == nowhere || width < 6))
        return std::nullopt;
    payload.style.lineBreak = text.find('\r') == nowhere && payload.style.closing != "\r\n" ? "\n" : "\r\n";

    for (bool repeats = false; !text.empty(); takeFront(text, text.find_first_not_of(blanks))) {
        std::string_view line = takeFront(text, text.find('\n'));
        const auto offset = wholeNumber<std::size_t>(takeFront(line, line.find_first_not_of(hexDigits)), 16);
        if (std::exchange(repeats, !offset && line.starts_with('*')) && offset)
            repeatLastLine(payload.bytes, *offset);
        if (!repeats && (offset != payload.bytes.size() || !appendDumpLine(payload, line)))
            return std::nullopt;
    }
    return unlessEmpty(std::move(payload));
}

std::optional<Payload> decodeHex(std::string_view text) {
    Payload payload = startPayload(text, PayloadStyle::Form::Hex);
    if (peelBrackets(text, payload.style)) {
        Payload decimal = payload;
        decimal.style.form = PayloadStyle::Form::Decimal;
        if (auto list = readList(text, std::move(decimal)))
            return list;
    }
    return readList(text, std::move(payload));
}

std::optional<Payload> decodeBase64(std::string_view text) {
    Payload payload = startPayload(text, PayloadStyle::Form::Base64);
    constexpr std::string_view dataUrlEnd = ";base64,";
    if (const std::size_t at = text.substr(0, 100).find(dataUrlEnd);
        at != nowhere && text.starts_with("data:"))
        peel(text, payload.style, at + dataUrlEnd.size());

    // So that a large text with a flaw near its start is not copied for nothing.
    if (text.substr(0, 4 << 10).find_first_of(":{<#\"") != nowhere)
        return std::nullopt;
    QByteArray digits;
    for (const char c : text) {
        payload.style.isUrlSafe |= c == '-' || c == '_';
        if (c == '=' && !appendBase64Piece(payload.bytes, digits))
            return std::nullopt;
        if (c != '=' && blanks.find(c) == nowhere)
            digits += c == '-' ? '+' : c == '_' ? '/' : c;
    }
    payload.style.isPadded = digits.size() % 4 == 0;
    noteBase64Lines(text, payload.style);
    return appendBase64Piece(payload.bytes, digits) ? unlessEmpty(std::move(payload)) : std::nullopt;
}

std::optional<Payload> decodeEscaped(std::string_view text) {
    Payload payload = startPayload(text, PayloadStyle::Form::Escaped);
    payload.style.hasHexEscapes = text.substr(0, 4 << 10).find("\\x") != nowhere;
    if (peelToQuotes(text, payload.style)) {
        payload.style.quote = text.front();
        return appendQuotedPieces(payload.bytes, text) ? unlessEmpty(std::move(payload)) : std::nullopt;
    }
    // Without quotes, only the escaped tag or length near the start tells this from any other text.
    const bool isUnclosed = text.starts_with("b'") || text.starts_with("b\"");
    if (isUnclosed || text.substr(0, 3).find('\\') == nowhere || !appendBareEscapes(payload.bytes, text))
        return std::nullopt;
    return unlessEmpty(std::move(payload));
}

} // namespace pg
