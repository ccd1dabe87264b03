#include "proto/schema/recovery/literal_reader.h"

#include <QString>

#include <charconv>

namespace pg {
namespace {

class LiteralReader {
public:
    LiteralReader(std::string_view source, WideCharacters wide, std::size_t most)
        : m_rest(source), m_wide(wide), m_most(most) {}

    /// Returns what is left of the source.
    std::string_view read(std::string& bytes) {
        const bool isNumberList = m_rest.starts_with('0');
        while (m_bytes.size() < m_most && (isNumberList ? readByteNumber() : readQuoted()))
            skipJoints();
        bytes = std::move(m_bytes);
        return m_rest;
    }

private:
    bool skip(std::string_view prefix) {
        const bool found = m_rest.starts_with(prefix);
        if (found)
            m_rest.remove_prefix(prefix.size());
        return found;
    }

    void skipPast(std::string_view end) {
        const std::size_t at = m_rest.find(end);
        m_rest.remove_prefix(at == std::string_view::npos ? m_rest.size() : at + end.size());
    }

    void skipJoints() {
        while (true) {
            m_rest.remove_prefix(std::min(m_rest.find_first_not_of(" \t\r\n+,.\\"), m_rest.size()));
            if (skip("//") || skip("#"))
                skipPast("\n");
            else if (skip("/*"))
                skipPast("*/");
            else if (!skip("\xc2\xa0")) // Web pages indent code with no-break spaces.
                return;
        }
    }

    std::optional<std::uint32_t> takeDigits(int base, std::size_t most) {
        std::uint32_t value = 0;
        const auto [end, error] =
            std::from_chars(m_rest.data(), m_rest.data() + std::min(most, m_rest.size()), value, base);
        m_rest.remove_prefix(end - m_rest.data());
        return error == std::errc() ? std::optional(value) : std::nullopt;
    }

    bool readByteNumber() {
        const std::optional<std::uint32_t> value = skip("0x") ? takeDigits(16, 2) : std::nullopt;
        if (value)
            m_bytes += static_cast<char>(*value);
        return value.has_value();
    }

    bool readQuoted() {
        if (m_rest.starts_with("b'") || m_rest.starts_with("b\""))
            m_rest.remove_prefix(1);
        if (!m_rest.starts_with('"') && !m_rest.starts_with('\''))
            return false;
        const char quote = take();
        while (!m_rest.empty() && m_bytes.size() < m_most) {
            const char character = take();
            if (character == quote)
                return true;
            if (character == '\\')
                readEscape();
            else
                appendSourceByte(character);
        }
        return false;
    }

    void appendSourceByte(char byte) {
        const bool startsLatin1 = (byte == '\xc2' || byte == '\xc3') && !m_rest.empty();
        if (m_wide == WideCharacters::OneByte && startsLatin1)
            m_bytes += static_cast<char>((byte & 3) << 6 | (take() & 0x3f));
        else
            m_bytes += byte;
    }

    void appendCodePoint(char32_t point) {
        if (m_wide == WideCharacters::OneByte && point <= 0xff)
            m_bytes += static_cast<char>(point);
        else
            m_bytes += QString::fromUcs4(&point, 1).toStdString();
    }

    void readEscape() {
        static constexpr std::string_view letters = "abefnrtv";
        static constexpr std::string_view meanings = "\a\b\x1b\f\n\r\t\v";
        if (const std::optional<std::uint32_t> octal = takeDigits(8, 3))
            m_bytes += static_cast<char>(*octal);
        else if (skip("x"))
            m_bytes += static_cast<char>(takeDigits(16, 2).value_or(0));
        else if (skip("u"))
            appendCodePoint(takeDigits(16, 4).value_or(0));
        else if (skip("U"))
            appendCodePoint(takeDigits(16, 8).value_or(0));
        else if (!m_rest.empty() && !skip("\n") && !skip("\r\n")) {
            const char letter = take();
            const std::size_t known = letters.find(letter);
            m_bytes += known == std::string_view::npos ? letter : meanings[known];
        }
    }

    char take() {
        const char character = m_rest.front();
        m_rest.remove_prefix(1);
        return character;
    }

    std::string_view m_rest;
    WideCharacters m_wide;
    std::size_t m_most;
    std::string m_bytes;
};

} // namespace

LiteralRun readLiteralRun(std::string_view source, std::size_t start, WideCharacters wide, std::size_t most) {
    LiteralRun run;
    const std::string_view rest = LiteralReader(source.substr(start), wide, most).read(run.bytes);
    run.end = source.size() - rest.size();
    run.endsWithSource = rest.empty();
    return run;
}

} // namespace pg
