#include "proto/query/table/delimited_text.h"

#include "proto/syntax/byte_search.h"

#include <optional>

namespace pg {
namespace {

/// Also after apostrophes, so that taking one off again is never ambiguous.
bool startsLikeFormula(std::string_view text) {
    const std::size_t first = text.find_first_not_of("' \n");
    return first != std::string_view::npos &&
           std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

/// Nothing when the quotes do not enclose the whole cell, and are thus part of it.
std::optional<std::string> takeQuotedCell(std::string_view& text, std::string_view enders) {
    std::string cell;
    for (std::size_t at = 1; text.starts_with('"') && at < text.size(); ++at) {
        if (text[at] != '"' || text.substr(++at).starts_with('"')) {
            cell += text[at];
            continue;
        }
        if (at < text.size() && enders.find(text[at]) == std::string_view::npos)
            break;
        text.remove_prefix(at);
        return cell;
    }
    return std::nullopt;
}

std::string takeCell(std::string_view& text, std::string_view enders) {
    if (std::optional<std::string> quoted = takeQuotedCell(text, enders))
        return *std::move(quoted);
    const std::string_view cell = text.substr(0, text.find_first_of(enders));
    text.remove_prefix(cell.size());
    return std::string(cell);
}

} // namespace

void appendDelimited(std::string& out, std::string_view cell, char separator) {
    // Some spreadsheets also split at semicolons, which would start a new cell in the middle of the text.
    const char* const end = cell.data() + cell.size();
    if (findAnyOf<'"', '\n', '\r', ';', '\t'>(cell.data(), end) == end && cell.find(separator) == cell.npos) {
        out += cell;
        return;
    }
    out += '"';
    for (std::size_t quote = 0; (quote = cell.find('"')) != cell.npos; cell.remove_prefix(quote + 1))
        out.append(cell.substr(0, quote + 1)) += '"';
    out.append(cell) += '"';
}

std::string withFormulaGuard(std::string text) {
    return startsLikeFormula(text) ? '\'' + text : std::move(text);
}

TextGrid parseDelimited(std::string_view text, char separator) {
    const std::string enders{separator, '\r', '\n'};
    TextGrid grid;
    for (bool isInRow = false; isInRow || !text.empty();) {
        const std::string cell = takeCell(text, enders);
        (isInRow ? grid.back() : grid.emplace_back())
            .push_back(cell.substr(cell.starts_with('\'') && startsLikeFormula(cell) ? 1 : 0));
        isInRow = text.starts_with(separator);
        text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    }
    return grid;
}

} // namespace pg
