#pragma once

#include "proto/document/history.h"
#include "proto/document/node.h"
#include "proto/schema/detection/ranking.h"

namespace pg {

enum class Encoding : std::uint8_t { Binary, Text, Json };

/// A layer around the content, which is undone on opening and redone on saving.
enum class Wrapping : std::uint8_t { Gzip, Zlib, Zstd, Hex, Base64, Utf16, Escaped };

/// Whether a wrapping spells bytes as text.
constexpr bool isSpelling(Wrapping layer) {
    return layer == Wrapping::Hex || layer == Wrapping::Base64 || layer == Wrapping::Escaped;
}

struct Format {
    Encoding encoding = Encoding::Binary;
    std::optional<Syntax> framing;   ///< For a record stream.
    std::vector<Wrapping> wrappings; ///< Outermost first.

    /// Such as "binary · TFRecord · gzip".
    QString describe() const;

    /// What to name for opening a file this way. Naming binary would take hex or base64 for the bytes
    /// themselves.
    std::optional<Encoding> encodingToName() const;

    bool operator==(const Format&) const = default;
};

/// What a document was read from: the file's identity, and what saving it back unchanged needs.
struct Origin;

/// An open file, or a new or pasted message. JSON is held as binary. Not thread-safe: jobs take nodes.
struct Document {
    QString path; ///< Empty until it is first saved.
    Format format;
    History history{Snapshot()};
    InterpretationPtr interpretation;
    std::vector<Candidate> candidates; ///< Best first; the type is the first of them only if it fits well.
    std::vector<Error> notices;        ///< What the user should know about how it opened.
    std::shared_ptr<const Origin> origin;

    Node root(Effort effort = Effort::Full) const {
        return Node::root(history.current(), interpretation, effort);
    }
};

} // namespace pg
