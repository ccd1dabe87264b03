#pragma once

#include "proto/document/file/document.h"
#include "proto/document/file/payload_text.h"

namespace pg {

/// What the outermost layer of some bytes is.
struct Sniffed {
    std::optional<Wrapping> wrapping;
    Payload payload; ///< For hex, base64 and escaped strings, which are told by decoding them.

    // Without a wrapping:
    Encoding encoding = Encoding::Binary;
    Syntax syntax = Syntax::Wire;
};

/// Looks at a contiguous span. Refuses what is not protobuf at all, unless the user named an encoding or
/// a framing; then it only looks for wrappings. Text that is named as binary is not decoded.
Result<Sniffed> sniff(const Span& bytes, std::optional<Encoding> encoding, std::optional<Syntax> framing);

} // namespace pg
