#pragma once

#include "proto/syntax/text_lines.h"

#include <limits>
#include <map>
#include <set>

namespace pg {

/// Fits new fields into a text, and takes old ones out, so that all else keeps its comments and its layout.
/// Fields come and go as *plain text*: lines that end in a bare line feed, indented from column 0.
class TextLayout {
public:
    explicit TextLayout(const Rope& text) : m_text(text), m_lines(text) {}

    Splice insertBefore(const Field& next, std::string_view plain) const;
    Splice insertAfter(const Field& previous, std::string_view plain) const;

    /// Into a block that has no fields, or into a text that has none when `block` is null.
    Splice insertIntoEmpty(const Field* block, std::string_view plain) const;

    /// Puts a field where another was, keeping that one's separator and comments.
    Splice replaceField(const Field& field, std::string_view plain) const;

    /// What stands between a block's braces when it holds these fields.
    std::string bodyFor(const Field& block, std::string_view plainFields) const;

    /// Takes the field's line along when nothing else is on it. Comments stay unless `withComments`.
    Splice remove(const Field& field, bool withComments = false) const;

    /// A field as plain text, without its separator.
    std::string plainTextOf(const Field& field, bool withComments) const;

    /// Changes to the elements of one bracketed list, made together so that its commas come out right.
    struct ListChanges {
        std::multimap<Offset, std::string> insertions; ///< By the element that they go before, or `atEnd`.
        std::set<Offset> removals;
        static constexpr Offset atEnd = std::numeric_limits<Offset>::max();
    };
    void changeList(Offset list, const ListChanges& changes, std::vector<Splice>& splices) const;

    /// A whole `name: [...]` as one field.
    Field wholeList(Offset list) const;

    std::string indentStep() const { return m_lines.indentStep(); }

private:
    std::string fitted(std::string_view plain, Offset like) const;
    std::string separatorOf(const Field& field) const;
    Offset startWithComments(Offset lineStart) const;
    void removeElement(const Field& element, bool isLast, std::vector<Splice>& splices) const;

    const Rope& m_text;
    TextLines m_lines;
};

/// Any text, such as the inside of a block, as plain text.
std::string toPlainText(std::string_view text);

/// A message's fields, whether or not a person put braces around them.
std::string_view withoutBraces(std::string_view text);

/// `{`, the fields one step further in, and `}`.
std::string plainBlock(std::string_view plainFields, std::string_view step);

} // namespace pg
