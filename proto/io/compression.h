#pragma once

#include "proto/io/progress.h"
#include "proto/io/sink.h"

namespace pg {

enum class Codec : std::uint8_t { Gzip, Zlib, Zstd };

/// The codec whose header the bytes start with. Plain data can start the same way.
std::optional<Codec> codecOf(std::string_view bytes);

/// How far compressed bytes could be decoded.
struct Inflation {
    enum class End : std::uint8_t {
        Clean,
        Cut,      ///< The input stops inside a member.
        Corrupt,  ///< A member cannot be decoded, or fails its checksum.
        Trailing, ///< Whole members are followed by something else.
    };

    End end = End::Clean;
    Offset consumed = 0;
    Offset produced = 0;
};

/// Decodes every member in turn. What came before any damage is written all the same, so this fails only
/// when the sink does or when it is cancelled. Advances `progress` by the bytes consumed.
Result<Inflation> inflateInto(Codec codec, std::string_view compressed, Sink& sink,
                              Progress& progress = Progress::unwatched());

/// The start of the content, for a look at it: decoding stops, as a clean end, once there are `most` bytes.
std::pair<std::string, Inflation::End> inflateStart(Codec codec, std::string_view compressed, Offset most);

/// A sink that encodes what it is given into another.
class EncodingSink : public Sink {
public:
    /// Writes what was held back. Call it once, after the last write.
    virtual Status finish() = 0;
};

/// Compresses into one member.
std::unique_ptr<EncodingSink> deflatingSink(Codec codec, Sink& out);

/// One compressed message may inflate to this much.
constexpr Offset largestInflatedFrame = 200 << 20;

/// A whole gzip, zlib or zstd payload, told apart by its content.
Result<std::string> inflateFrame(const Span& compressed);

/// Compresses with the codec of `like`, or with gzip when it has none.
std::string deflateFrame(std::string_view payload, const Span& like);

} // namespace pg
