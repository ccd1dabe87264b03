#pragma once

#include <string>
#include <string_view>
#include <vector>

/// CSV, and the tab-separated form of it that spreadsheets put on the clipboard.
namespace pg {

/// Appends one cell, in quotes if it needs them.
void appendDelimited(std::string& out, std::string_view cell, char separator);

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
std::string withFormulaGuard(std::string text);

using TextGrid = std::vector<std::vector<std::string>>;

/// Undoes both the quotes and the guard. Takes any line ending.
TextGrid parseDelimited(std::string_view text, char separator);

} // namespace pg
