#pragma once

#include <string>
#include <string_view>

namespace pg {

/// Finds fixed bytes at memory speed, optionally whatever the case of their ASCII letters.
class LiteralFinder {
public:
    /// `literal` is not empty.
    LiteralFinder(std::string literal, bool ignoresCase);

    std::size_t size() const { return m_literal.size(); }

    /// Where it first occurs, or npos.
    std::size_t findIn(std::string_view text) const;

private:
    bool isAt(const char* text) const;

    std::string m_literal;
    bool m_ignoresCase;
};

} // namespace pg
