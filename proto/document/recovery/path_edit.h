#pragma once

#include "proto/document/recovery/digest.h"

namespace pg {

/// What shows that an index in a path still leads to the element that was meant.
struct Anchor {
    std::string path;
    std::string identifier; ///< The path of the element's identifying field, if it has one.
    Digest digest = 0;      ///< Of that field, or else of the whole element.
    Count siblings = -1;    ///< Without such a field, a list that is still this long is good enough.

    static Anchor of(const Node& element);
    bool holdsIn(const Node& root) const;
};

/// A scalar or a message, apart from its document.
struct Detached {
    ValueType type = ValueType::Message;
    std::uint64_t bits = 0;
    Syntax syntax = Syntax::Wire;
    Rope bytes;
};

/// One change in terms of paths, which can be made again to another version of the file.
struct PathEdit {
    enum class Kind : std::uint8_t {
        // These four depend on the whole old value.
        Set,
        Remove,
        Displace, ///< A member of a oneof that goes because the step sets another.
        Rename,   ///< `content` is the new key.

        Insert,    ///< Into the list at `path`, before the index in `range.begin`, or at the end for -1.
        AddField,  ///< An occurrence of `newField`, which no schema declares, in the message at `path`.
        Overwrite, ///< `range` of a long value.
        Opaque,    ///< No path leads to what changed, as with damage.
    };

    Kind kind = Kind::Opaque;
    std::string path;
    std::string newField;
    std::vector<Anchor> anchors;
    Digest before = 0;
    Range range;
    Detached content;
};

/// One undo step.
struct DescribedStep {
    QString label;
    std::vector<PathEdit> edits;
};

/// Describes how one root became another, at a cost that follows the changes. False when it gives up, and
/// what it has visited is void: paths do not lead to the changes, there are too many, or it was cancelled.
bool describeChanges(const Node& before, const Node& after, const OffsetMap& changes,
                     const std::function<void(PathEdit&&)>& visit,
                     Progress& progress = Progress::unwatched());

} // namespace pg
