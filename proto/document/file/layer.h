#pragma once

#include "proto/document/file/document.h"
#include "proto/document/file/payload_text.h"
#include "proto/io/compression.h"

namespace pg {

/// Inflating stops, unless told to go on, once it is past both this size and this ratio to the file.
constexpr Offset inflationSizeLimit = 1'000'000'000;
constexpr Offset inflationRatioLimit = 200;

/// Text that is decoded as a whole, such as base64 or UTF-16, may be this large.
constexpr Offset largestWrappedText = 200 << 20;
Error wrappedTextRefusal();

Wrapping wrappingOf(Codec codec);
std::optional<Codec> codecOf(Wrapping wrapping);

/// One wrapping, with the details that putting it back takes.
struct Layer {
    Wrapping wrapping = Wrapping::Gzip;
    PayloadStyle style;
    bool isBigEndian = false; ///< For UTF-16.

    /// For a wrapping that the content did not come with.
    static Layer usual(Wrapping wrapping);

    std::unique_ptr<EncodingSink> wrapInto(Sink& out) const;
};

struct Unwrapped {
    Rope content; ///< In one piece.
    Layer layer;
    std::optional<Error> damage; ///< What could not be decoded, and so is not in the content.
};

/// `fileSize` is what the limit on inflation is measured against; nothing for no limit.
Result<Unwrapped> inflateLayer(std::string_view bytes, Codec codec, std::optional<Offset> fileSize,
                               Progress& progress);
Result<Unwrapped> decodeUtf16Layer(std::string_view bytes);

} // namespace pg
