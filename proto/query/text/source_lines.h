#pragma once

#include "proto/io/result.h"

#include <string>
#include <vector>

namespace pg {

/// Carries a stretch of a text file through a text widget and back. The widget gets plain line feeds, no
/// common indentation and only characters that it can hold; every line that comes back unchanged keeps its
/// bytes.
class SourceLines {
public:
    /// `isInBraces` is false for a whole file.
    SourceLines(std::string_view source, bool isInBraces);

    std::string shown() const;

    /// Refuses a changed line that would lose bytes which could not be shown.
    Result<std::string> restored(std::string_view edited) const;

private:
    std::string show(std::string_view line) const;
    std::string restore(std::string_view line) const;

    std::string m_head;
    std::string m_tail;
    std::vector<std::string> m_lines; ///< Each with its ending.
    std::string m_indent;
    std::string m_ending = "\n";
    bool m_isInBraces;
};

} // namespace pg
