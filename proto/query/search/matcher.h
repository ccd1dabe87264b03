#pragma once

#include "proto/io/rope.h"
#include "proto/query/search/literal_finder.h"

namespace re2 {
class RE2;
}

namespace pg {

struct SearchPattern {
    std::string text;
    bool isCaseSensitive = false;
    bool isRegex = false; ///< In RE2's syntax, unanchored.
};

/// A compiled pattern. Cheap to copy and thread-safe.
class Matcher {
public:
    static Result<Matcher> compile(SearchPattern pattern);

    bool matches(std::string_view text) const;

    /// The first match.
    std::optional<Range> find(std::string_view text) const;

    /// Fails when the replacement names a group, as `\1`, that a regular expression lacks.
    Status checkReplacement(std::string_view replacement) const;

    /// With every match replaced.
    std::string replaced(std::string text, std::string_view replacement) const;

    /// Every match holds one of these. Empty when there is nothing that every match holds.
    const std::vector<LiteralFinder>& clues() const { return m_clues; }

    /// False when no number and no bool can match, however it is spelt.
    bool mayMatchNumbers() const { return m_mayMatchNumbers; }

private:
    explicit Matcher(SearchPattern pattern) : m_pattern(std::move(pattern)) {}

    SearchPattern m_pattern;
    std::shared_ptr<const re2::RE2> m_regex; ///< Null when the one clue is all there is to match.
    std::vector<LiteralFinder> m_clues;
    bool m_mayMatchNumbers = true;
};

} // namespace pg
