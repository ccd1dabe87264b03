#include "proto/document/lens/json_text.h"

#include <QRegularExpression>

namespace pg {
namespace {
constexpr std::string_view jsonSpaces = " \t\r\n";
} // namespace

bool mayHoldJson(const Node& node) {
    if (node.kind() != Node::Kind::Scalar || !isStringOrBytes(node.valueType().type) ||
        node.approximateLength() > mostJsonTextBytes)
        return false;
    const Result<Value> start = node.value(64);
    const std::size_t first = start ? start->bytes.find_first_not_of(jsonSpaces) : std::string::npos;
    return first != std::string::npos && (start->bytes[first] == '{' || start->bytes[first] == '[');
}

class JsonText::Parser {
public:
    explicit Parser(JsonText& json) : m_text(json.m_text), m_tokens(json.m_tokens) {}

    Status parse() {
        if (!isValidUtf8(m_text))
            return failure(QObject::tr("JSON must be UTF-8 text."));
        PG_TRY(value(0));
        skipSpaces();
        return m_at == m_text.size() ? Status() : failure(QObject::tr("Nothing may follow the JSON value."));
    }

private:
    Status value(int depth) {
        if (depth > maxDepth)
            return failure(QObject::tr("The JSON is nested more than %1 deep.").arg(maxDepth));
        const std::size_t first = m_tokens.size();
        if (take('{'))
            PG_TRY(members('}', depth));
        else if (take('['))
            PG_TRY(members(']', depth));
        else
            PG_TRY(peek() == '"' ? string() : word());
        m_tokens[first].next = m_tokens.size();
        return {};
    }

    Status members(char closer, int depth) {
        if (take(closer))
            return {};
        do {
            if (closer == '}')
                PG_TRY(key());
            PG_TRY(value(depth + 1));
        } while (take(','));
        return take(closer) ? Status() : failure(QObject::tr("Expected a comma or %1.").arg(closer));
    }

    Status key() {
        if (peek() != '"')
            return failure(QObject::tr("Expected a key in double quotes."));
        PG_TRY(string());
        return take(':') ? Status() : failure(QObject::tr("Expected a colon."));
    }

    Status string() {
        const std::size_t begin = m_at++;
        while (m_at < m_text.size() && m_text[m_at] != '"') {
            if (static_cast<unsigned char>(m_text[m_at]) < ' ')
                return failure(QObject::tr("A string is not closed, or holds a control character."));
            if (m_text[m_at] == '\\' && !isEscape(m_text.substr(++m_at, 5)))
                return failure(QObject::tr("This is not an escape that JSON has."));
            ++m_at;
        }
        if (m_at >= m_text.size())
            return failure(QObject::tr("A string is not closed."));
        m_tokens.push_back({begin, ++m_at});
        return {};
    }

    static bool isEscape(std::string_view text) {
        if (text.starts_with('u'))
            return text.size() == 5 && text.find_first_not_of("0123456789abcdefABCDEF", 1) == text.npos;
        return text.find_first_of("\"\\/bfnrt") == 0;
    }

    Status word() {
        static const QRegularExpression grammar(QRegularExpression::anchoredPattern(
            R"(true|false|null|NaN|-?Infinity|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?)"));
        const std::size_t end = std::min(m_text.size(), m_text.find_first_of(",:]} \t\r\n", m_at));
        const QString word = QString::fromUtf8(m_text.data() + m_at, static_cast<qsizetype>(end - m_at));
        if (!grammar.match(word).hasMatch())
            return failure(QObject::tr("Expected a JSON value."));
        m_tokens.push_back({m_at, end});
        m_at = end;
        return {};
    }

    void skipSpaces() { m_at = std::min(m_text.size(), m_text.find_first_not_of(jsonSpaces, m_at)); }

    char peek() {
        skipSpaces();
        return m_at < m_text.size() ? m_text[m_at] : '\0';
    }

    bool take(char punctuation) {
        if (peek() != punctuation)
            return false;
        m_tokens.push_back({m_at, m_at + 1});
        ++m_at;
        return true;
    }

    Error failure(QString message) const {
        const std::string_view before = m_text.substr(0, m_at);
        Error error = Error::invalid(std::move(message));
        error.where.line = 1 + std::ranges::count(before, '\n');
        error.where.column = 1 + std::ssize(before.substr(before.rfind('\n') + 1));
        return error;
    }

    std::string_view m_text;
    std::vector<Token>& m_tokens;
    std::size_t m_at = 0;
};

Result<JsonText> JsonText::parse(std::string text) {
    JsonText json;
    json.m_text = std::move(text);
    PG_TRY(Parser(json).parse());
    return json;
}

std::string_view JsonText::spelling(std::size_t token) const {
    return std::string_view(m_text).substr(m_tokens[token].begin,
                                           m_tokens[token].end - m_tokens[token].begin);
}

std::string_view JsonText::gapBefore(std::size_t token) const {
    const std::size_t begin = token == 0 ? 0 : m_tokens[token - 1].end;
    const std::size_t end = token == m_tokens.size() ? m_text.size() : m_tokens[token].begin;
    return std::string_view(m_text).substr(begin, end - begin);
}

std::string_view JsonText::gapAfterFirst(std::string_view punctuation) const {
    for (std::size_t token = 0; token < m_tokens.size(); ++token)
        if (spelling(token) == punctuation)
            return gapBefore(token + 1);
    return punctuation == ":" ? "" : gapAfterFirst(":");
}

/// A short array of plain values, such as a shape, reads better on one line.
bool JsonText::fitsOnOneLine(std::size_t token) const {
    constexpr std::size_t mostTokens = 17;
    const std::size_t end = m_tokens[token].next;
    if (end - token <= 2)
        return true;
    if (spelling(token) != "[" || end - token > mostTokens)
        return false;
    for (std::size_t inner = token + 1; inner < end; ++inner)
        if (m_tokens[inner].next > inner + 1)
            return false;
    return true;
}

void JsonText::appendFormatted(std::string& out, std::size_t token, int depth) const {
    const std::size_t last = m_tokens[token].next - 1;
    const bool isFlat = fitsOnOneLine(token);
    const auto lineBreak = [](int level) { return '\n' + std::string(std::size_t{2} * level, ' '); };
    out += spelling(token);
    if (last == token)
        return;
    out += isFlat ? "" : lineBreak(depth + 1);
    for (std::size_t inner = token + 1; inner < last; inner = std::max(inner + 1, m_tokens[inner].next)) {
        if (m_tokens[inner].next > 0)
            appendFormatted(out, inner, depth + 1);
        else
            out += spelling(inner);
        if (spelling(inner) == ":" || spelling(inner) == ",")
            out += isFlat || spelling(inner) == ":" ? " " : lineBreak(depth + 1);
    }
    out += isFlat ? "" : lineBreak(depth);
    out += spelling(last);
}

std::string JsonText::formatted() const {
    std::string out;
    appendFormatted(out, 0, 0);
    return out;
}

std::string JsonText::laidOutLike(const JsonText& original) const {
    const std::size_t size = m_tokens.size();
    const std::size_t oldSize = original.m_tokens.size();
    const std::size_t fewer = std::min(size, oldSize);
    std::size_t start = 0;
    while (start < fewer && spelling(start) == original.spelling(start))
        ++start;
    std::size_t end = 0;
    while (start + end < fewer && spelling(size - 1 - end) == original.spelling(oldSize - 1 - end))
        ++end;

    const bool hasLines = original.gapBefore(1).find('\n') != std::string_view::npos;
    const std::string_view afterComma = original.gapAfterFirst(",");
    const std::string_view afterColon = original.gapAfterFirst(":");
    const auto gap = [&](std::size_t token) -> std::string_view {
        if (token < start || size == oldSize)
            return original.gapBefore(token);
        if (token > size - end)
            return original.gapBefore(token + oldSize - size);
        if (hasLines || token == 0)
            return gapBefore(token);
        return spelling(token - 1) == "," ? afterComma : spelling(token - 1) == ":" ? afterColon : "";
    };
    std::string out;
    for (std::size_t token = 0; token < size; ++token)
        out.append(gap(token)).append(spelling(token));
    return out.append(original.gapBefore(oldSize));
}

} // namespace pg
