#pragma once

#include "proto/document/convert/json_codec.h"
#include "proto/io/progress.h"
#include "proto/io/sink.h"

namespace pg {

/// Writes screened bytes as indented JSON. A large message is converted in pieces of about `pieceSize` bytes,
/// on all cores, which gives the same text as converting it whole.
Status writeIndentedJson(std::string_view wire, const JsonCodec& codec, Sink& sink,
                         Progress& progress = Progress::unwatched(), Offset pieceSize = 128 << 10);

} // namespace pg
