#pragma once

#include "proto/document/edit/edit.h"
#include "proto/query/table/column.h"

namespace pg {

/// Where a row meets a column.
struct Cell {
    /// What the column's path leads to, present or not. Null when the row can have no such thing.
    Node node;

    /// What it shows and edits: the node, or the member of a oneof or the list that the node only wraps.
    Node value;

    bool isKey = false;
    bool isVacant = false; ///< The node is there, but is only a oneof and has no member.

    /// A wrapped list of one element, or of none, stands for that element.
    Node single() const;

    /// False where there is nothing to show. A field without presence shows its default.
    bool hasValue() const;

    /// In full, as a spreadsheet gets it: a scalar without quotes, and anything else as one line of text
    /// format. Bytes that are not text come as `base64:…`.
    std::string text() const;

    /// Whether text() is a string from the file, as opposed to a number, a name or something in brackets.
    bool isFreeText() const;

    /// The reverse of text(). Text that is the same changes nothing, and none clears all but a string.
    Status setText(Edit& edit, std::string_view text) const;

    /// Removes the node, if it is there.
    Status clear(Edit& edit) const;

    /// A test that rows with this value pass; nothing for a value that no literal spells.
    std::optional<std::string> testFor(const Column& column, bool isOfMap) const;
};

/// Reads the cells of one row. Neighbouring columns share the work of getting there.
class RowReader {
public:
    explicit RowReader(Node row) : m_row(std::move(row)) {}

    Cell cell(const Column& column);

private:
    Node follow(const std::vector<Column::Step>& steps);

    Node m_row;
    std::vector<std::pair<Column::Step, Node>> m_trail;
};

/// The names of the oneof members and wrapped lists that lead from a node to what it stands for.
std::vector<std::string> namesInside(const Node& node);

} // namespace pg
