#pragma once

#include "proto/syntax/byte_window.h"
#include "proto/syntax/field.h"

namespace pg {

/// One way to put records in a stream.
class Framing {
public:
    virtual ~Framing() = default;

    /// The framing of a syntax for which isStream() holds.
    static const Framing& of(Syntax syntax);
    static std::span<const Framing* const> all();

    virtual Syntax syntax() const = 0;

    /// As `--framing` spells it.
    virtual std::string_view name() const = 0;

    /// Reads the record at `at`, or the damage up to the next place where one can be found.
    virtual Field read(ByteWindow& bytes, Offset at) const = 0;

    /// What goes before a payload. `old` is the record that it replaces, or null.
    virtual std::string header(Offset payloadSize, const Field* old) const = 0;
    virtual std::string footer(const Span& /*payload*/) const { return {}; }

    /// Whether a whole record's footer fits its payload. This reads all of the payload; read() does not.
    virtual bool isIntact(const Field& /*record*/) const { return true; }

    std::string frame(const Span& payload) const {
        return header(payload.size(), nullptr) + payload.toString() + footer(payload);
    }

protected:
    /// A record whose header was read; it is marked as cut when the stream ends first.
    static Field record(ByteWindow& bytes, Range header, std::uint64_t length, Offset footerSize);
    static Field damage(const ByteWindow& bytes, Range range, Flaw flaw);
};

/// Flags in the `bits` of a gRPC record.
constexpr std::uint64_t compressedFrame = 0x01;
constexpr std::uint64_t trailersFrame = 0x80;

/// CRC32C, masked as TensorFlow's records and tables store it.
std::uint32_t maskedCrc32c(const Span& bytes);

} // namespace pg
