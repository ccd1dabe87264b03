#include "proto/syntax/framing.h"

#include "proto/syntax/varint.h"

#include <QtEndian>

#include <isa-l/crc.h>

#include <algorithm>

namespace pg {
namespace {

Span spanOfMemory(std::string_view bytes) {
    return {nullptr, 0, std::ssize(bytes), bytes.data()};
}

template <typename Integer>
std::string littleEndian(Integer number) {
    std::string bytes(sizeof number, '\0');
    qToLittleEndian(number, bytes.data());
    return bytes;
}

class TfRecordFraming final : public Framing {
public:
    Syntax syntax() const override { return Syntax::TfRecord; }
    std::string_view name() const override { return "tfrecord"; }

    Field read(ByteWindow& bytes, Offset at) const override {
        const Offset end = bytes.span().end;
        if (end - at < headerSize)
            return damage(bytes, {at, end}, Flaw::Cut);
        const std::string_view head = bytes.at(at);
        if (isHeader(head))
            return record(bytes, {at, at + headerSize}, qFromLittleEndian<quint64>(head.data()), 4);
        Offset next = at + 1;
        while (end - next >= headerSize && !isHeader(bytes.at(next)))
            ++next;
        return damage(bytes, {at, end - next >= headerSize ? next : end}, Flaw::BadFrame);
    }

    std::string header(Offset payloadSize, const Field*) const override {
        const std::string length = littleEndian<quint64>(payloadSize);
        return length + footer(spanOfMemory(length));
    }

    std::string footer(const Span& payload) const override {
        return littleEndian<quint32>(maskedCrc32c(payload));
    }

    bool isIntact(const Field& record) const override {
        std::string scratch;
        const Span stored{record.value.rope, record.value.end, record.end, nullptr};
        return qFromLittleEndian<quint32>(stored.view(scratch).data()) == maskedCrc32c(record.value);
    }

private:
    static constexpr Offset headerSize = 12;

    static bool isHeader(std::string_view head) {
        // No record reaches 2^48 bytes, which spares most checksums while searching through damage.
        return head[7] == 0 && head[6] == 0 &&
               qFromLittleEndian<quint32>(head.data() + 8) == maskedCrc32c(spanOfMemory(head.substr(0, 8)));
    }
};

class DelimitedFraming final : public Framing {
public:
    Syntax syntax() const override { return Syntax::Delimited; }
    std::string_view name() const override { return "delimited"; }

    Field read(ByteWindow& bytes, Offset at) const override {
        const std::string_view head = bytes.at(at);
        std::uint64_t length = 0;
        const int size = readVarint(head, length, maxTagOrLengthSize);
        if (size == 0)
            return damage(bytes, {at, bytes.span().end},
                          head.size() < maxTagOrLengthSize ? Flaw::Cut : Flaw::BadFrame);
        return record(bytes, {at, at + size}, length, 0);
    }

    std::string header(Offset payloadSize, const Field* old) const override {
        return replacementVarint(payloadSize,
                                 old ? Span{old->value.rope, old->begin, old->value.begin}.toString() : "");
    }
};

class GrpcFraming final : public Framing {
public:
    Syntax syntax() const override { return Syntax::Grpc; }
    std::string_view name() const override { return "grpc"; }

    Field read(ByteWindow& bytes, Offset at) const override {
        const std::string_view head = bytes.at(at);
        const std::uint64_t flags = static_cast<unsigned char>(head[0]);
        if ((flags & ~(compressedFrame | trailersFrame)) != 0)
            return damage(bytes, {at, bytes.span().end}, Flaw::BadFrame);
        if (head.size() < 5)
            return damage(bytes, {at, bytes.span().end}, Flaw::Cut);
        Field frame = record(bytes, {at, at + 5}, qFromBigEndian<quint32>(head.data() + 1), 0);
        frame.bits = flags;
        return frame;
    }

    std::string header(Offset payloadSize, const Field* old) const override {
        std::string bytes(5, static_cast<char>(old ? old->bits : 0));
        qToBigEndian(static_cast<quint32>(payloadSize), bytes.data() + 1);
        return bytes;
    }
};

} // namespace

std::span<const Framing* const> Framing::all() {
    static const TfRecordFraming tfRecord;
    static const DelimitedFraming delimited;
    static const GrpcFraming grpc;
    static const std::array<const Framing*, 3> framings{&tfRecord, &delimited, &grpc};
    return framings;
}

const Framing& Framing::of(Syntax syntax) {
    return **std::ranges::find(all(), syntax, &Framing::syntax);
}

Field Framing::record(ByteWindow& bytes, Range header, std::uint64_t length, Offset footerSize) {
    const Offset left = bytes.span().end - header.end;
    const Offset size = static_cast<Offset>(std::min<std::uint64_t>(length, left));
    const bool cut = std::cmp_greater(length, left - footerSize);
    return {.begin = header.begin,
            .end = header.end + (cut ? left : size + footerSize),
            .value = bytes.sub(header.end, header.end + size),
            .form = Form::Record,
            .flaw = cut ? Flaw::Cut : Flaw::None};
}

Field Framing::damage(const ByteWindow& bytes, Range range, Flaw flaw) {
    return {.begin = range.begin, .end = range.end, .value = bytes.sub(range.begin, range.end), .flaw = flaw};
}

std::uint32_t maskedCrc32c(const Span& bytes) {
    constexpr Offset mostPerCall = 1 << 30;
    std::uint32_t crc = ~0U;
    for (Offset at = bytes.begin; at < bytes.end;) {
        const std::string_view part = bytes.stretchAt(at).substr(0, mostPerCall);
        crc = crc32_iscsi(reinterpret_cast<unsigned char*>(const_cast<char*>(part.data())),
                          static_cast<int>(part.size()), crc);
        at += std::ssize(part);
    }
    return std::rotr(~crc, 15) + 0xa282ead8U;
}

} // namespace pg
