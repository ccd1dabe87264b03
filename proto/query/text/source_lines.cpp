#include "proto/query/text/source_lines.h"

#include "proto/query/diff/align.h"
#include "proto/query/diff/fingerprint.h"
#include "proto/syntax/text_reader.h"

namespace pg {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view replacementCharacter = "\xef\xbf\xbd";

std::vector<std::string> splitLines(std::string_view text) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        lines.emplace_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

bool isBlank(std::string_view text) {
    return text.find_first_not_of(blanks) == std::string_view::npos;
}

std::string commonIndent(const std::vector<std::string>& lines) {
    std::optional<std::string> common;
    for (const std::string& line : lines) {
        if (isBlank(line))
            continue;
        const std::string indent = line.substr(0, line.find_first_not_of(" \t"));
        common = common ? std::string(indent.begin(), std::ranges::mismatch(indent, *common).in1) : indent;
    }
    return common.value_or("");
}

/// A text document breaks lines at these, or drops them.
QString withoutUnshowable(QString text) {
    for (const char16_t c : {u'\0', u'\r', u'\u2028', u'\u2029', u'\ufdd0', u'\ufdd1', u'\ufeff'})
        text.replace(QChar(c), QChar::ReplacementCharacter);
    return text;
}

} // namespace

SourceLines::SourceLines(std::string_view source, bool isInBraces) : m_isInBraces(isInBraces) {
    if (source.starts_with(utf8ByteOrderMark))
        m_head = utf8ByteOrderMark;
    if (source.find("\r\n") < source.find('\n'))
        m_ending = "\r\n";
    m_lines = splitLines(source.substr(m_head.size()));
    if (!isInBraces)
        return;
    if (m_lines.size() > 1 && isBlank(m_lines.back()) && !m_lines.back().ends_with('\n')) {
        m_tail = m_lines.back();
        m_lines.pop_back();
    }
    if (!m_lines.empty() && isBlank(m_lines.front())) {
        m_head += m_lines.front();
        m_lines.erase(m_lines.begin());
        m_indent = commonIndent(m_lines);
    }
}

std::string SourceLines::show(std::string_view line) const {
    const std::size_t ending = line.ends_with("\r\n") ? 2 : line.ends_with('\n') ? 1 : 0;
    line.remove_suffix(ending);
    line.remove_prefix(line.starts_with(m_indent) ? m_indent.size() : 0);
    // The space keeps a byte order mark from being dropped unseen.
    const QString text = QString::fromStdString(' ' + std::string(line)).mid(1);
    return withoutUnshowable(text).toStdString() + (ending > 0 ? "\n" : "");
}

std::string SourceLines::restore(std::string_view line) const {
    const bool isEnded = line.ends_with('\n');
    line.remove_suffix(isEnded ? 1 : 0);
    return (line.empty() ? "" : m_indent) + std::string(line) + (isEnded ? m_ending : "");
}

std::string SourceLines::shown() const {
    std::string text;
    for (const std::string& line : m_lines)
        text += show(line);
    return text;
}

Result<std::string> SourceLines::restored(std::string_view edited) const {
    const std::vector<std::string> lines = splitLines(edited);
    std::vector<std::uint64_t> before;
    std::vector<std::uint64_t> after;
    std::ranges::transform(m_lines, std::back_inserter(before),
                           [&](const std::string& line) { return hashBytes(show(line)); });
    std::ranges::transform(lines, std::back_inserter(after), hashBytes);
    const bool hidesBytes = std::ranges::any_of(m_lines, [&](const std::string& line) {
        return show(line).find(replacementCharacter) != std::string::npos &&
               line.find(replacementCharacter) == std::string::npos;
    });

    std::vector<Gap> gaps = alignValues(before, after);
    gaps.push_back({{std::ssize(before), std::ssize(before)}, {}});
    std::string source = m_head;
    Count kept = 0;
    for (const Gap& gap : gaps) {
        for (; kept < gap.left.begin; ++kept)
            source += m_lines[kept];
        kept = gap.left.end;
        for (Count i = gap.right.begin; i < gap.right.end; ++i) {
            if (hidesBytes && lines[i].find(replacementCharacter) != std::string::npos)
                return Error{
                    Error::Kind::Loss,
                    QObject::tr("This line has bytes that cannot be shown, and changing it here would lose "
                                "them. Write them as escapes, or edit the value in the tree."),
                    {.line = i + 1, .column = 1}};
            source += restore(lines[i]);
        }
    }
    // The closing brace must not end up inside a comment.
    const bool isLastLineOpen = m_isInBraces && !lines.empty() && !lines.back().ends_with('\n');
    if (isLastLineOpen && (m_head.ends_with('\n') || lines.back().find('#') != std::string::npos) &&
        after != before)
        source += m_ending;
    return source + m_tail;
}

} // namespace pg
