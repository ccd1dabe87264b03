#pragma once

#include "proto/document/node.h"
#include "ui/common/look.h"

namespace pg {

/// What a row displays.
struct RowCells {
    QString field;
    QString count; ///< After the field, such as "[214]".
    QString value;
    QString note; ///< After the value: marks such as "overridden", and a text file's comment.
    QString type;
    QString size;
    std::optional<Tone> valueTone;
    Glyph problem = Glyph::None;
    bool isIgnored = false; ///< Unset or overridden.
};

/// One line of the tree. It keeps its identity across edits, while its nodes are replaced.
struct Row {
    /// A list longer than this is folded into ranges, and ranges into larger ones.
    static constexpr Count mostElements = 1000;

    Node node;       ///< For a range, its list.
    Node shown;      ///< The node whose value and children it shows; see shownValueOf().
    Count from = -1; ///< With `to`, the elements that a range holds.
    Count to = -1;

    Row* parent = nullptr;
    int position = 0;
    std::vector<std::unique_ptr<Row>> children;
    Count stride = 1; ///< How many elements each child stands for.
    bool isLoaded = false;
    bool isExpanded = false;
    bool isBehind = false; ///< Its nodes have the right bytes, but in an earlier snapshot; see catchUp().
    mutable std::optional<RowCells> cells;

    bool isRange() const { return from >= 0; }
    bool holdsElements() const { return isRange() || shown.hasElements(); }
    Count firstElement() const { return isRange() ? from : 0; }
    Count endElement() const { return isRange() ? to : shown.count(); }

    /// Without reading the children, so it may be true for a message that holds only comments.
    bool mayHaveChildren(bool withUnset) const;

    /// The rows that belong under it now, not yet attached.
    std::vector<std::unique_ptr<Row>> readChildren(bool withUnset) const;

    /// Whether there are too many elements for the stride.
    bool needsFolding() const;

    /// Gives a row that is behind the nodes of its parent's snapshot, and the next few as well.
    void catchUp();

    /// Makes it the parent of its children, and numbers them.
    void claimChildren();
};

using TreeRows = std::vector<std::unique_ptr<Row>>;

} // namespace pg
