#pragma once

#include "proto/document/file/document.h"
#include "proto/io/sink.h"

namespace pg {

struct ConvertOptions {
    Encoding to = Encoding::Binary;
    std::optional<Syntax>
        framing; ///< For binary output: the source's records, or its one message, are framed so.
    bool allowLoss = false;

    /// The caller throws the output away after a failure, so a refusal may come late and no dry pass is
    /// needed.
    bool sinkIsDiscardable = false;
};

/// Writes a message, or the records of a stream, in an encoding. A stream becomes JSON Lines, or text with a
/// comment above each record. Unless loss is allowed, fails with Error::Kind::Loss before the first byte.
/// Binary stays exact; to keep a text's comments, copy its bytes instead of converting them to text.
Status convert(const Node& source, Sink& sink, const ConvertOptions& options,
               Progress& progress = Progress::unwatched());

} // namespace pg
