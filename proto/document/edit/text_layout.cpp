#include "proto/document/edit/text_layout.h"

#include "proto/syntax/text_reader.h"

#include <algorithm>

namespace pg {
namespace {

std::vector<std::string_view> splitLines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find('\n', begin), text.size());
        std::string_view line = text.substr(begin, end - begin);
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        lines.push_back(line);
        begin = end + 1;
    }
    return lines;
}

std::size_t indentOf(std::string_view line) {
    return std::min(line.find_first_not_of(" \t"), line.size());
}

bool isBlankLine(std::string_view line) {
    return indentOf(line) == line.size();
}

/// Indents every line but the first.
std::string indented(std::string_view plain, std::string_view indent, std::string_view lineBreak) {
    std::string text;
    bool isFirst = true;
    for (const std::string_view line : splitLines(plain)) {
        if (!std::exchange(isFirst, false))
            text.append(lineBreak).append(line.empty() ? "" : indent);
        text += line;
    }
    return text;
}

/// Whether a line of it ends in a comment, so that nothing else may follow on that line.
bool hasComment(std::string_view plain) {
    char quote = '\0';
    for (std::size_t i = 0; i < plain.size(); ++i) {
        if (quote == '\0' && plain[i] == '#')
            return true;
        if (plain[i] == '\\')
            ++i;
        else if (plain[i] == quote || plain[i] == '\n')
            quote = '\0';
        else if (quote == '\0' && (plain[i] == '"' || plain[i] == '\''))
            quote = plain[i];
    }
    return false;
}

std::string onOneLine(std::string_view plain) {
    std::string text;
    for (const std::string_view line : splitLines(plain))
        text.append(text.empty() || isBlankLine(line) ? "" : " ").append(line.substr(indentOf(line)));
    return text;
}

Offset endOfValue(const Field& field) {
    return field.mark >= 0 && !field.isInRun() ? field.mark : field.end;
}

} // namespace

std::string toPlainText(std::string_view text) {
    if (text.starts_with(utf8ByteOrderMark))
        text.remove_prefix(utf8ByteOrderMark.size());
    std::vector<std::string_view> lines = splitLines(text);
    // The first line starts after a brace or a name, so its indentation says nothing.
    lines.front().remove_prefix(indentOf(lines.front()));
    std::size_t common = lines.front().empty() || text.starts_with(' ') ? std::string_view::npos : 0;
    for (const std::string_view line : std::span(lines).subspan(1))
        common = isBlankLine(line) ? common : std::min(common, indentOf(line));
    std::string plain(lines.front());
    for (const std::string_view line : std::span(lines).subspan(1))
        plain.append(plain.empty() ? "" : "\n").append(isBlankLine(line) ? "" : line.substr(common));
    plain.erase(plain.find_last_not_of(" \t\n") + 1);
    return plain;
}

std::string_view withoutBraces(std::string_view text) {
    const QByteArrayView trimmed = QByteArrayView(text).trimmed();
    const bool isBraced = (trimmed.startsWith('{') && trimmed.endsWith('}')) ||
                          (trimmed.startsWith('<') && trimmed.endsWith('>'));
    return isBraced ? std::string_view(trimmed.data() + 1, trimmed.size() - 2) : text;
}

std::string plainBlock(std::string_view plainFields, std::string_view step) {
    return plainFields.empty() ? "{\n}"
                               : "{\n" + std::string(step) + indented(plainFields, step, "\n") + "\n}";
}

/// Lays plain text out as the field at `like` is: indented as it if that starts a line, and otherwise on one
/// line.
std::string TextLayout::fitted(std::string_view plain, Offset like) const {
    if (m_lines.startIfFirst(like))
        return indented(plain, m_lines.indentAt(like), m_lines.lineBreakNear(like));
    return hasComment(plain)
               ? indented(std::string(plain) + "\n", m_lines.indentAt(like), m_lines.lineBreakNear(like))
               : onOneLine(plain);
}

std::string TextLayout::separatorOf(const Field& field) const {
    return field.mark >= 0 ? m_lines.text({field.mark, field.mark + 1}) : "";
}

/// Comments at the very top are the file's rather than its first field's.
Offset TextLayout::startWithComments(Offset lineStart) const {
    const Offset start = m_lines.commentsAbove(lineStart);
    return m_lines.isStart(start) ? lineStart : start;
}

Splice TextLayout::insertBefore(const Field& next, std::string_view plain) const {
    const std::string text = fitted(plain, next.begin) + (hasComment(plain) ? "" : separatorOf(next));
    const std::optional<Offset> lineStart = m_lines.startIfFirst(next.begin);
    if (!lineStart)
        return {{next.begin, next.begin}, ' ' + text + ' '};
    const Offset at = startWithComments(*lineStart);
    return {{at, at}, m_lines.indentAt(next.begin) + text + std::string(m_lines.lineBreakNear(next.begin))};
}

Splice TextLayout::insertAfter(const Field& previous, std::string_view plain) const {
    const std::string text = fitted(plain, previous.begin) + (hasComment(plain) ? "" : separatorOf(previous));
    if (!m_lines.startIfFirst(previous.begin)) {
        // The blank comes along on the side that stays right if `previous` is removed too.
        const Offset next = m_lines.afterBlanks(previous.end);
        if (m_lines.tailIfLast(previous.end))
            return {{previous.end, previous.end}, ' ' + text};
        return {{next, next}, (next == previous.end ? " " : "") + text + ' '};
    }
    const std::string line = m_lines.indentAt(previous.begin) + text;
    const std::string lineBreak(m_lines.lineBreakNear(previous.end));
    const std::optional<TextLines::Tail> tail = m_lines.tailIfLast(previous.end);
    if (tail && tail->hasBreak())
        return {{tail->nextLine, tail->nextLine}, line + lineBreak};
    if (tail)
        return {{tail->nextLine, tail->nextLine}, lineBreak + line};
    return {{previous.end, previous.end}, lineBreak + line + (hasComment(plain) ? lineBreak : " ")};
}

Splice TextLayout::insertIntoEmpty(const Field* block, std::string_view plain) const {
    const Offset end = block ? block->value.end : m_text.size();
    const std::string lineBreak(m_lines.lineBreakNear(end));
    const std::string indent = block ? m_lines.indentAt(block->begin) + indentStep() : "";
    const std::string lines = indent + indented(plain, indent, lineBreak) + lineBreak;
    if (const std::optional<Offset> lastLine = m_lines.startIfFirst(end))
        return {{*lastLine, *lastLine}, lines};
    if (!block || hasComment(plain))
        return {{end, end}, lineBreak + lines};
    return {{end, end}, (m_lines.beforeBlanks(end) == end ? " " : "") + onOneLine(plain) + ' '};
}

Splice TextLayout::replaceField(const Field& field, std::string_view plain) const {
    const bool mustEndLine = hasComment(splitLines(plain).back()) && m_lines.startIfFirst(field.begin);
    const bool isTouching =
        field.mark < 0 && m_lines.afterBlanks(field.end) == field.end && !m_lines.tailIfLast(field.end);
    return {{field.begin, endOfValue(field)},
            fitted(plain, field.begin) + std::string(mustEndLine  ? m_lines.lineBreakNear(field.end)
                                                     : isTouching ? " "
                                                                  : "")};
}

std::string TextLayout::bodyFor(const Field& block, std::string_view plainFields) const {
    const bool wasOnOneLine =
        !block.value.empty() && block.value.prefix(4096).toString().find('\n') == std::string::npos;
    if ((wasOnOneLine || !m_lines.startIfFirst(block.begin)) && !hasComment(plainFields))
        return plainFields.empty() ? "" : ' ' + onOneLine(plainFields) + ' ';
    const std::string text = indented(plainBlock(plainFields, indentStep()), m_lines.indentAt(block.begin),
                                      m_lines.lineBreakNear(block.begin));
    return text.substr(1, text.size() - 2);
}

Splice TextLayout::remove(const Field& field, bool withComments) const {
    const std::optional<Offset> lineStart = m_lines.startIfFirst(field.begin);
    const std::optional<TextLines::Tail> tail = m_lines.tailIfLast(field.end);
    if (lineStart && tail && (withComments || tail->comment.empty()))
        return {{withComments ? startWithComments(*lineStart) : *lineStart, tail->nextLine}};
    if (tail && !lineStart)
        return {{m_lines.beforeBlanks(field.begin), field.end}};
    return {{field.begin, m_lines.afterBlanks(field.end)}};
}

std::string TextLayout::plainTextOf(const Field& field, bool withComments) const {
    const std::optional<Offset> lineStart = m_lines.startIfFirst(field.begin);
    const std::optional<TextLines::Tail> tail = m_lines.tailIfLast(field.end);
    Range range{field.begin, endOfValue(field)};
    if (withComments && lineStart && tail)
        range = {m_lines.afterBlanks(startWithComments(*lineStart)),
                 tail->comment.empty() ? range.end : tail->comment.end};
    const std::string text = m_lines.text(range);
    const std::size_t indent = m_lines.indentAt(field.begin).size();
    std::string plain;
    for (const std::string_view line : splitLines(text))
        plain.append(plain.empty() ? "" : "\n").append(line.substr(std::min(indent, indentOf(line))));
    return plain;
}

Field TextLayout::wholeList(Offset list) const {
    const Span text = m_text.span();
    TextReader reader(text.sub(list, text.end));
    for (Field element; reader.next(element) && reader.cursor().run == list;)
        continue;
    Field whole{.begin = list, .end = reader.lastListEnd()};
    if (const char last = text.byteAt(whole.end - 1); last == ',' || last == ';')
        whole.mark = whole.end - 1;
    return whole;
}

void TextLayout::removeElement(const Field& element, bool isLast, std::vector<Splice>& splices) const {
    Field withComma = element;
    if (element.mark >= 0 && m_lines.afterBlanks(element.end) == element.mark)
        withComma.end = element.mark + 1;
    else if (element.mark >= 0)
        splices.push_back({{element.mark, element.mark + 1}});
    const bool endsLine = m_lines.startIfFirst(element.begin) || m_lines.tailIfLast(withComma.end);
    splices.push_back(isLast && !endsLine ? Splice{{m_lines.beforeBlanks(element.begin), withComma.end}}
                                          : remove(withComma));
}

void TextLayout::changeList(Offset list, const ListChanges& changes, std::vector<Splice>& splices) const {
    const Span text = m_text.span();
    const auto forEachElement = [&](const auto& visit) {
        TextReader reader(text.sub(list, text.end));
        Field element;
        for (bool isLast = false; !isLast && reader.next(element) && element.form != Form::Damage;)
            visit(element, isLast = reader.cursor().run != list);
    };
    Count left = std::ssize(changes.insertions) - std::ssize(changes.removals);
    forEachElement([&](const Field& element, bool) { left += element.form == Form::EmptyRun ? 0 : 1; });

    bool anyWritten = false;
    forEachElement([&](const Field& element, bool isLast) {
        const bool isEmpty = element.form == Form::EmptyRun;
        const bool startsLine = !isEmpty && m_lines.startIfFirst(element.begin);
        const std::string gap =
            startsLine ? std::string(m_lines.lineBreakNear(element.begin)) + m_lines.indentAt(element.begin)
                       : " ";
        const auto written = [&](const std::string& plain) {
            return (isEmpty && !hasComment(plain) ? onOneLine(plain) : fitted(plain, element.begin)) +
                   (--left > 0 ? "," : "");
        };
        const bool isRemoved = changes.removals.contains(element.begin);
        const bool gainsNeighbour = changes.insertions.contains(element.begin) ||
                                    (isLast && changes.insertions.contains(ListChanges::atEnd));

        for (auto [next, stop] = changes.insertions.equal_range(element.begin); next != stop;
             ++next, anyWritten = true) {
            const std::string inserted = written(next->second);
            splices.push_back({{element.begin, element.begin}, inserted + (left > 0 ? gap : "")});
        }
        if (isRemoved && gainsNeighbour) {
            splices.push_back({element.range()});
            if (element.mark >= 0)
                splices.push_back({{element.mark, m_lines.afterBlanks(element.mark + 1)}});
        } else if (isRemoved) {
            removeElement(element, isLast || left == 0, splices);
        } else if (!isEmpty) {
            anyWritten = true;
            if (--left > 0 && element.mark < 0)
                splices.push_back({{element.end, element.end}, ","});
            else if (left == 0 && element.mark >= 0)
                splices.push_back({{element.mark, element.mark + 1}});
        }
        if (!isLast)
            return;
        const Offset end = isEmpty ? element.value.begin : std::max(element.end, element.mark + 1);
        bool needsGap = anyWritten && !isRemoved;
        for (auto [next, stop] = changes.insertions.equal_range(ListChanges::atEnd); next != stop; ++next)
            splices.push_back(
                {{end, end}, (std::exchange(needsGap, true) ? gap : "") + written(next->second)});
    });
}

} // namespace pg
