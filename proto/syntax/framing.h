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
    static const std::vector<std::unique_ptr<const Framing>>& all();

    Syntax syntax() const;

    /// As `--framing` spells it.
    virtual std::string_view name() const = 0;

    /// As a part of a format's description, and on its own in a menu.
    virtual QString title() const = 0;
    virtual QString menuTitle() const { return title(); }

    /// What a new file's name ends in, without the dot; empty for the usual ending of binary files.
    virtual QString fileSuffix() const { return {}; }

    /// Whether content is in this framing beyond doubt, as a magic number or a checksum can tell.
    virtual bool isSignedAtStart(const Span& /*bytes*/) const { return false; }

    /// Whether read() finds the records that follow damage.
    virtual bool resumesAfterDamage() const { return false; }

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
