#pragma once

#include "proto/document/file/document.h"
#include "proto/document/recovery/path_edit.h"

namespace pg {

/// A journal is a first line that carries its version, then TFRecord frames, whose checksums show where a
/// crash cut it off. The first entry is a Head.
namespace journal {

constexpr std::string_view firstLine = "Protoglass journal 1\n";

/// Larger edits and pasted documents are not journalled.
constexpr Offset largestEntry = 256 << 20;

/// What the edits were made against.
struct Head {
    QString path; ///< Empty for a new or pasted document.
    QString title;
    Format format;
    Syntax syntax = Syntax::Wire;
    Offset size = 0;
    Digest digest = 0;
    std::optional<Rope> content; ///< When no file has it.

    /// Identifies content: by all its bytes if it is small, and otherwise by a sample and the file's time.
    static Digest digestOfBase(const Rope& content, std::int64_t fileTime);
};

struct TypeChoice {
    std::string fullName; ///< Empty for no schema.
};

/// A part of what a splice puts in: new bytes, or a range of the base, so that moving a tensor costs nothing.
struct Piece {
    std::string text;
    Range inBase;
};

struct Replacement {
    Range range;
    std::vector<Piece> pieces;
};

/// Kept as they are written, since there may be millions.
struct Replacements {
    std::size_t count = 0;
    Rope encoded; ///< What encodeReplacement() gave for each.

    std::vector<Replacement> decoded() const;
};

struct Applied {
    QString label;
    std::string path;
    Replacements splices;
};

/// The step before it in terms of paths, for when the file has changed since.
struct Described {
    std::vector<PathEdit> edits;
};

/// Takes back the last Applied that still stands.
struct Undone {};

using Entry = std::variant<Head, TypeChoice, Applied, Described, Undone>;

/// With its frame. It leaves the entry as it is.
Rope encode(Entry& entry);
std::string encodeReplacement(Replacement replacement);

/// The entries up to any that is torn, and at most `most`. Fails for another version.
Result<std::vector<Entry>> decode(const Rope& file,
                                  std::size_t most = std::numeric_limits<std::size_t>::max());

} // namespace journal
} // namespace pg
