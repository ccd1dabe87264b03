#pragma once

#include "proto/document/file/document.h"
#include "proto/query/diff/diff.h"

namespace pg {

/// A difference in words. It keeps no nodes, so a list of them stays small.
struct DifferenceLine {
    Difference::Kind kind = Difference::Kind::Changed;
    std::string path;    ///< On the right, unless it was removed; a lens may add a place inside the value.
    std::string element; ///< The name of the nearest element around it that has one, such as a node's.
    std::string before;
    std::string after;
    std::string note;
    std::string leftPath; ///< What to show on each side: the value, or what it would be in. May be empty.
    std::string rightPath;

    static DifferenceLine of(const Difference& difference);

    /// The path of the node that differs, without a lens's place in it. Empty for what is outside the files.
    const std::string& nodePath() const { return path == leftPath ? leftPath : rightPath; }

    /// The one value or both, and the note.
    std::string values(std::string_view arrow) const;

    /// Such as `~ node[3].op (conv1): "Add" -> "Mul"`.
    std::string text() const;

    bool operator==(const DifferenceLine&) const = default;
};

/// One side of a comparison of documents. `file` may be empty.
struct ComparedFile {
    Node root;
    QString file;

    /// Types are guesses, and two versions of a file should not differ by a guess: the document is read as
    /// the other's type, unless it plainly is something else.
    static ComparedFile of(const Document& document, const InterpretationPtr& other);
};

/// As diff(), in words, followed by the differences in what two models keep beside their files.
Status diffFiles(const ComparedFile& left, const ComparedFile& right,
                 const std::function<bool(DifferenceLine)>& visit, const DiffOptions& options = {},
                 Progress& progress = Progress::unwatched());

/// Finds the difference that a line was made from again, and reverts it.
Status revertLine(Edit& edit, const Node& left, const Node& right, const DifferenceLine& line,
                  Progress& progress = Progress::unwatched());

} // namespace pg
