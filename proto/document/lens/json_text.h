#pragma once

#include "proto/document/lens/compare.h"

namespace pg {

/// Longer strings are not read as JSON.
constexpr Offset mostJsonTextBytes = Offset{16} << 20;

/// Whether a node is a string that starts as a JSON object or array does.
bool mayHoldJson(const Node& node);

/// JSON that someone else wrote into a string, kept as its tokens. A JSON library would sort the keys, round
/// long integers and refuse the NaN and Infinity that Python writes.
class JsonText {
public:
    /// A failure has a line and a column.
    static Result<JsonText> parse(std::string text);

    const std::string& text() const { return m_text; }

    /// Indented, with every token as it is spelt.
    std::string formatted() const;

    /// These tokens in the layout of `original`, whose bytes are kept before the first change and after the
    /// last.
    std::string laidOutLike(const JsonText& original) const;

    /// Objects are compared by key, and arrays by position once their common start and end are set aside.
    std::vector<Finding> differencesTo(const JsonText& after) const;

private:
    struct Token {
        std::size_t begin = 0;
        std::size_t end = 0;
        std::size_t next = 0; ///< For the start of a value, the token after that value.
    };
    class Parser;
    class Comparer;

    std::string_view spelling(std::size_t token) const;
    std::string_view gapBefore(std::size_t token) const;
    std::string_view gapAfterFirst(std::string_view punctuation) const;
    bool fitsOnOneLine(std::size_t token) const;
    void appendFormatted(std::string& out, std::size_t token, int depth) const;

    std::string m_text;
    std::vector<Token> m_tokens;
};

} // namespace pg
