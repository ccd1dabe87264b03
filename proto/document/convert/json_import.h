#pragma once

#include "proto/document/snapshot.h"
#include "proto/io/progress.h"
#include "proto/schema/message_type.h"

namespace pg {

struct JsonImport {
    /// One binary message, or a stream for JSON Lines.
    Snapshot snapshot;

    /// An Error::Kind::Loss that places the first key that the type lacks. Such keys are not in the snapshot.
    std::optional<Error> loss;
};

/// Reads ProtoJSON, with or without a byte order mark. Several values in a row, as in JSON Lines, become the
/// records of a stream, by default a delimited one. So does a single value when `framing` names a stream;
/// Syntax::Wire insists on one message. A failure has a line and a column.
Result<JsonImport> importJson(std::string_view json, const MessageType& type,
                              std::optional<Syntax> framing = std::nullopt,
                              Progress& progress = Progress::unwatched());

} // namespace pg
