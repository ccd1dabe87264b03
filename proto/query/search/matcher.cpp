#include "proto/query/search/matcher.h"

#include <re2/filtered_re2.h>
#include <re2/re2.h>

#include <numeric>

namespace pg {
namespace {

bool isAllAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

bool mayBeInNumber(const std::string& literal) {
    const QByteArray lower = QByteArray::fromStdString(literal).toLower();
    return literal.find_first_not_of("0123456789+-.eE") == std::string::npos ||
           QByteArray("-inf -nan true false").contains(lower);
}

/// Lower-case words, one of which is in every match; none if there is no short list of such words.
std::vector<std::string> requiredWords(const std::string& expression, const RE2::Options& options) {
    constexpr int shortestWord = 3;
    constexpr std::size_t mostWords = 4;
    re2::FilteredRE2 filter(shortestWord);
    int id = 0;
    filter.Add(expression, options, &id);
    std::vector<std::string> words;
    filter.Compile(&words);

    // Words are dropped, shortest first, for as long as the dropped ones cannot make a match on their own.
    std::vector<int> shortestFirst(words.size());
    std::iota(shortestFirst.begin(), shortestFirst.end(), 0);
    std::ranges::sort(shortestFirst, {}, [&](int word) { return words[word].size(); });
    std::vector<int> dropped;
    const auto mayMatchWithDropped = [&] {
        std::vector<int> potentials;
        filter.AllPotentials(dropped, &potentials);
        return !potentials.empty();
    };
    if (mayMatchWithDropped())
        return {};
    std::vector<std::string> kept;
    for (const int word : shortestFirst) {
        dropped.push_back(word);
        if (mayMatchWithDropped()) {
            dropped.pop_back();
            kept.push_back(words[word]);
        }
    }
    return kept.size() <= mostWords && std::ranges::all_of(kept, isAllAscii) ? kept
                                                                             : std::vector<std::string>();
}

} // namespace

Result<Matcher> Matcher::compile(SearchPattern pattern) {
    if (pattern.text.empty())
        return Error::invalid(QObject::tr("There is nothing to look for: the text is empty."));
    Matcher matcher(std::move(pattern));
    const auto& [text, isCaseSensitive, isRegex] = matcher.m_pattern;
    const bool isPlain = !isRegex && (isCaseSensitive || isAllAscii(text));
    std::vector<std::string> words{text};
    if (!isPlain) {
        RE2::Options options(RE2::Quiet);
        options.set_case_sensitive(isCaseSensitive);
        const std::string expression = isRegex ? text : RE2::QuoteMeta(text);
        matcher.m_regex = std::make_shared<const RE2>(expression, options);
        if (!matcher.m_regex->ok())
            return Error::invalid(QObject::tr("This is not a valid regular expression: %1")
                                      .arg(QString::fromStdString(matcher.m_regex->error())));
        words = requiredWords(expression, options);
    }
    matcher.m_mayMatchNumbers = words.empty() || std::ranges::any_of(words, mayBeInNumber);
    for (std::string& word : words)
        matcher.m_clues.emplace_back(std::move(word), !isPlain || !isCaseSensitive);
    return matcher;
}

bool Matcher::matches(std::string_view text) const {
    return m_regex ? RE2::PartialMatch({text.data(), text.size()}, *m_regex) : find(text).has_value();
}

std::optional<Range> Matcher::find(std::string_view text) const {
    if (!m_regex) {
        const std::size_t at = m_clues.front().findIn(text);
        const auto begin = static_cast<Offset>(at);
        return at == std::string_view::npos ? std::nullopt
                                            : std::optional(Range{begin, begin + std::ssize(m_pattern.text)});
    }
    re2::StringPiece match;
    if (!m_regex->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, &match, 1))
        return std::nullopt;
    const Offset begin = match.data() - text.data();
    return Range{begin, begin + static_cast<Offset>(match.size())};
}

Status Matcher::checkReplacement(std::string_view replacement) const {
    std::string complaint;
    if (m_pattern.isRegex &&
        !m_regex->CheckRewriteString({replacement.data(), replacement.size()}, &complaint))
        return Error::invalid(
            QObject::tr("The replacement is not valid. Write \\1 for the first group of the "
                        "expression, and \\\\ for a backslash."));
    return {};
}

std::string Matcher::replaced(std::string text, std::string_view replacement) const {
    if (m_pattern.isRegex) {
        RE2::GlobalReplace(&text, *m_regex, {replacement.data(), replacement.size()});
        return text;
    }
    std::string out;
    std::string_view rest = text;
    while (const std::optional<Range> match = find(rest)) {
        out.append(rest.substr(0, match->begin)).append(replacement);
        rest.remove_prefix(match->end);
    }
    return out.append(rest);
}

} // namespace pg
