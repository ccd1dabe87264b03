#pragma once

#include "proto/document/file/document.h"
#include "proto/document/recovery/path_edit.h"
#include "proto/io/file_source.h"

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

/// A list that is kept as it is written, since it may have millions of elements. It ends its entry.
template <typename Element>
struct Encoded {
    std::size_t count = 0;
    Rope bytes;

    std::vector<Element> decoded() const;
};

/// Builds one in little memory.
template <typename Element>
class Encoder {
public:
    void add(Element element);
    Result<Encoded<Element>> finish();

private:
    std::size_t m_count = 0;
    Status m_status;
    Spool m_spool{Spool::littleMemory};
    std::vector<Splice> m_largeValues; ///< Shared with the document, not copied.
};

struct Applied {
    QString label;
    std::string path;
    Encoded<Replacement> splices;
};

/// The step before it in terms of paths, for when the file has changed since.
struct Described {
    Encoded<PathEdit> edits;
};

/// Takes back the last Applied that still stands.
struct Undone {};

using Entry = std::variant<Head, TypeChoice, Applied, Described, Undone>;

/// With its frame.
Rope encode(Entry entry);

/// The entries up to any that is torn, and at most `most`. Fails for another version.
Result<std::vector<Entry>> decode(const Rope& file,
                                  std::size_t most = std::numeric_limits<std::size_t>::max());

} // namespace journal
} // namespace pg
