#include "proto/syntax/text_literal.h"
#include "proto/syntax/byte_search.h"

#include <QByteArrayView>

#include <google/protobuf/io/strtod.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace pg {
namespace {

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// Drops white space and comments, which may part a sign from its digits and one string from the next.
void dropTrivia(std::string_view& text) {
    while (!text.empty() && (text[0] == '#' || text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r')))
        text.remove_prefix(text[0] == '#' ? std::min(text.find('\n'), text.size()) : 1);
}

bool takeMinus(std::string_view& token) {
    if (!token.starts_with('-'))
        return false;
    token.remove_prefix(1);
    dropTrivia(token);
    return true;
}

std::uint64_t largest(ValueType type) {
    return ~std::uint64_t{0} >> ((is32Bit(type) ? 32 : 0) + (isSigned(type) ? 1 : 0));
}

std::optional<std::uint64_t> parseInteger(ValueType type, std::string_view token) {
    const bool negative = takeMinus(token);
    int base = 10;
    if (token.size() > 1 && token[0] == '0') {
        base = (token[1] | 0x20) == 'x' ? 16 : 8;
        token.remove_prefix(base == 16 ? 2 : 1);
    }
    std::uint64_t magnitude = 0;
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), magnitude, base);
    if (error != std::errc() || end != token.data() + token.size() || (negative && !isSigned(type)) ||
        magnitude > largest(type) + (negative ? 1 : 0))
        return std::nullopt;
    return negative ? 0 - magnitude : magnitude;
}

/// The whole of a decimal number with no sign. Out of range is no error in text format: it reads as zero or
/// as infinity.
std::optional<double> parseDecimal(std::string_view token) {
#ifdef _LIBCPP_VERSION // Its from_chars takes no double before macOS 26.
    const std::string terminated(token);
    char* end = nullptr;
    const double number = google::protobuf::io::NoLocaleStrtod(terminated.c_str(), &end);
    const bool isWhole = !token.empty() && end == terminated.c_str() + terminated.size();
    return isWhole && token.find_first_of("xX") == std::string_view::npos ? std::optional(number)
                                                                          : std::nullopt;
#else
    double number = 0;
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), number);
    if (error == std::errc::invalid_argument || end != token.data() + token.size())
        return std::nullopt;
    if (error == std::errc())
        return number;
    const std::size_t exponent = token.find_first_of("eE");
    const bool isTiny = exponent == std::string_view::npos ? token[0] <= '0' : token[exponent + 1] == '-';
    return isTiny ? 0 : std::numeric_limits<double>::infinity();
#endif
}

std::optional<double> parseUnsignedDouble(std::string_view token) {
    const auto is = [&](QByteArrayView word) {
        return word.compare(QByteArrayView(token), Qt::CaseInsensitive) == 0;
    };
    if (token.empty() || (token.size() > 1 && token[0] == '0' && isDigit(token[1])))
        return std::nullopt;
    if (!isDigit(token[0]) && token[0] != '.') {
        if (is("inf") || is("infinity"))
            return std::numeric_limits<double>::infinity();
        return is("nan") ? std::optional(std::bit_cast<double>(0x7ff8ULL << 48)) : std::nullopt;
    }
    if ((token.back() | 0x20) == 'f')
        token.remove_suffix(1);
    return parseDecimal(token);
}

/// libprotobuf reads a float by way of a double, so we round twice as it does.
float narrow(double number) {
    constexpr double roundsToLargest = 3.4028235677973366e38;
    if (std::abs(number) > std::numeric_limits<float>::max()) {
        const float bound = std::abs(number) <= roundsToLargest ? std::numeric_limits<float>::max()
                                                                : std::numeric_limits<float>::infinity();
        return number < 0 ? -bound : bound;
    }
    return static_cast<float>(number);
}

std::optional<std::uint64_t> parseFloating(ValueType type, std::string_view token) {
    const bool negative = takeMinus(token);
    const std::optional<double> magnitude = parseUnsignedDouble(token);
    if (!magnitude)
        return std::nullopt;
    const double number = negative ? -*magnitude : *magnitude;
    return type == ValueType::Float ? Value::ofFloat(narrow(number)).bits : Value::ofDouble(number).bits;
}

std::optional<std::uint64_t> parseBool(std::string_view token) {
    if (token == "true" || token == "True" || token == "t")
        return 1;
    if (token == "false" || token == "False" || token == "f")
        return 0;
    const auto number = parseInteger(ValueType::Uint64, token);
    return number <= 1U ? number : std::nullopt;
}

/// Plain notation where it is short, as people write it; to_chars alone would give 1e+05 for 100000.
template <typename Floating>
char* writeShortest(char* begin, char* end, Floating number) {
    const bool plain = number == 0 || (std::abs(number) >= 1e-4F && std::abs(number) < 1e7F);
    return (plain ? std::to_chars(begin, end, number, std::chars_format::fixed)
                  : std::to_chars(begin, end, number))
        .ptr;
}

char* writeFloat(char* begin, char* end, float number) {
    char* stop = writeShortest(begin, end, number);
    const std::optional<double> reread = parseUnsignedDouble({begin + (*begin == '-' ? 1 : 0), stop});
    return narrow(reread.value_or(0)) == std::abs(number)
               ? stop
               : std::to_chars(begin, end, number, std::chars_format::general, 9).ptr;
}

/// Reads up to `most` digits; with `exact`, no fewer.
std::optional<std::uint32_t> takeDigits(std::string_view& text, int base, std::size_t most, bool exact) {
    const std::string_view digits = text.substr(0, most);
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    const auto count = static_cast<std::size_t>(end - digits.data());
    if (error != std::errc() || (exact && count != most))
        return std::nullopt;
    text.remove_prefix(count);
    return number;
}

/// By hand, because a lone surrogate has to come out as libprotobuf writes it rather than be replaced.
void appendCodePoint(std::string& out, std::uint32_t code) {
    const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    out += static_cast<char>((trailing == 0 ? 0 : 0xff80U >> trailing) | code >> (6 * trailing));
    for (int i = trailing - 1; i >= 0; --i)
        out += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

bool takeUnicodeEscape(std::string& out, std::string_view& text, std::size_t digits) {
    std::optional<std::uint32_t> code = takeDigits(text, 16, digits, true);
    if (!code || *code > 0x10ffff)
        return false;
    if (QChar::isHighSurrogate(*code) && text.starts_with("\\u")) {
        std::string_view rest = text.substr(2);
        if (const auto low = takeDigits(rest, 16, 4, true); low && QChar::isLowSurrogate(*low)) {
            code = QChar::surrogateToUcs4(static_cast<char16_t>(*code), static_cast<char16_t>(*low));
            text = rest;
        }
    }
    appendCodePoint(out, *code);
    return true;
}

/// `text` starts after the backslash.
bool takeEscape(std::string& out, std::string_view& text) {
    constexpr std::string_view letters = "abfnrtv\\?'\"";
    constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\?'\"";
    if (text.empty())
        return false;
    const char kind = text[0];
    if (!isDigit(kind))
        text.remove_prefix(1);
    if (isDigit(kind) || kind == 'x' || kind == 'X') {
        const auto byte = isDigit(kind) ? takeDigits(text, 8, 3, false) : takeDigits(text, 16, 2, false);
        if (byte)
            out += static_cast<char>(*byte);
        return byte.has_value();
    }
    if (kind == 'u' || kind == 'U')
        return takeUnicodeEscape(out, text, kind == 'u' ? 4 : 8);
    const std::size_t index = letters.find(kind);
    if (index != std::string_view::npos)
        out += meanings[index];
    return index != std::string_view::npos;
}

} // namespace

std::optional<std::uint64_t> parseNumber(ValueType type, std::string_view token) {
    if (isFloating(type))
        return parseFloating(type, token);
    return type == ValueType::Bool ? parseBool(token) : parseInteger(type, token);
}

QString explainNumber(ValueType type, std::string_view token) {
    const QString name = QString::fromUtf8(nameOf(type).data());
    if (type == ValueType::Bool)
        return QObject::tr("%1 is not a bool. Use true or false.").arg(excerpt(token));
    if (isFloating(type))
        return QObject::tr("%1 is not a %2. Use a number such as 0.5 or 1e-3, with a dot, or inf or nan.")
            .arg(excerpt(token), name);
    const QString least = isSigned(type) ? '-' + QString::number(largest(type) + 1) : QStringLiteral("0");
    return QObject::tr("%1 is not a valid %2. Use a whole number from %3 to %4.")
        .arg(excerpt(token), name, least, QString::number(largest(type)));
}

void appendNumber(std::string& out, ValueType type, std::uint64_t bits) {
    if (type == ValueType::Bool) {
        out += bits != 0 ? "true" : "false";
        return;
    }
    std::array<char, 40> buffer; // NOLINT(*-member-init): only what was written is read.
    char* const begin = buffer.data();
    char* end = begin + buffer.size();
    if (!isFloating(type))
        end = (isSigned(type) ? std::to_chars(begin, end, static_cast<std::int64_t>(bits))
                              : std::to_chars(begin, end, bits))
                  .ptr;
    else if (std::isnan(Value{type, bits}.approximate()))
        end = std::copy_n("nan", 3, begin);
    else if (type == ValueType::Float)
        end = writeFloat(begin, end, std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    else
        end = writeShortest(begin, end, std::bit_cast<double>(bits));
    out.append(begin, static_cast<std::size_t>(end - begin));
}

std::size_t firstObscurity(std::string_view text) {
    text = text.substr(0, text.find('\\'));
    for (const char quote : {'"', '\''}) {
        for (std::size_t at = text.find(quote); at < text.size(); at = text.find(quote, at + 1)) {
            std::size_t next = at + 1;
            while (next < text.size() && static_cast<unsigned char>(text[next]) <= ' ')
                ++next;
            if (next == text.size() || text[next] == '"' || text[next] == '\'' || text[next] == '#')
                text = text.substr(0, at);
        }
    }
    return text.size();
}

bool isIdentifier(std::string_view token) {
    const auto isWord = [](char c) {
        return isDigit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    };
    return !token.empty() && !isDigit(token[0]) && std::ranges::all_of(token, isWord);
}

bool appendUnquoted(std::string& out, std::string_view literal, Offset most) {
    const Offset before = std::ssize(out);
    const auto room = [&] {
        return static_cast<std::size_t>(std::max<Offset>(0, most - (std::ssize(out) - before)));
    };
    for (; !literal.empty(); dropTrivia(literal)) {
        const char quote = literal[0];
        if (quote != '"' && quote != '\'')
            return false;
        literal.remove_prefix(1);
        for (char stop = '\0'; stop != quote;) {
            const std::string_view ahead = literal.substr(0, room());
            const auto plain = static_cast<std::size_t>(
                std::ranges::find_if(ahead, [&](char c) { return c == quote || c == '\\' || c == '\n'; }) -
                ahead.begin());
            out += literal.substr(0, plain);
            if (room() == 0)
                return true;
            if (plain == literal.size() || literal[plain] == '\n')
                return false;
            stop = literal[plain];
            literal.remove_prefix(plain + 1);
            if (stop == '\\' && !takeEscape(out, literal))
                return false;
        }
    }
    return true;
}

void appendEscaped(std::string& out, std::string_view bytes, Escaping escaping, char quote) {
    const char* const first = findWhere(bytes.data(), bytes.data() + bytes.size(), [quote](const auto& at) {
        return (at(0) < 0x20) | (at(0) > 0x7e) | (at(0) == '\\') |
               (at(0) == static_cast<unsigned char>(quote));
    });
    const std::size_t firstOdd = first - bytes.data();
    const bool keepHighBytes = firstOdd < bytes.size() && escaping == Escaping::Utf8 && isValidUtf8(bytes);
    std::size_t plainBegin = 0;
    for (std::size_t i = firstOdd; i < bytes.size(); ++i) {
        const char c = bytes[i];
        const auto byte = static_cast<unsigned char>(c);
        if (byte >= 0x80 ? keepHighBytes : byte >= 0x20 && byte != 0x7f && c != '\\' && c != quote)
            continue;
        out.append(bytes.data() + plainBegin, i - plainBegin);
        plainBegin = i + 1;
        const char letter = c == '\n'                 ? 'n'
                            : c == '\r'               ? 'r'
                            : c == '\t'               ? 't'
                            : c == '\\' || c == quote ? c
                                                      : '\0';
        // Always three digits, so that a digit which follows is not read as part of the escape.
        const auto octal = [&](int shift) { return static_cast<char>('0' + (byte >> shift & 7)); };
        const std::array<char, 4> escape{'\\', letter != '\0' ? letter : octal(6), octal(3), octal(0)};
        out.append(escape.data(), letter != '\0' ? 2 : 4);
    }
    out.append(bytes.data() + plainBegin, bytes.size() - plainBegin);
}

QString excerpt(std::string_view bytes) {
    constexpr std::size_t most = 60;
    std::string text;
    appendEscaped(text, bytes.substr(0, most), Escaping::Utf8, '"');
    return '"' + QString::fromStdString(text) +
           (bytes.size() > most ? QStringLiteral("…\"") : QStringLiteral("\""));
}

} // namespace pg
