#include "proto/syntax/framing.h"

#include <QtEndian>

namespace pg {
namespace {

/// A byte of flags and a big-endian length before each payload.
class GrpcFraming final : public Framing {
public:
    std::string_view name() const override { return "grpc"; }
    QString title() const override { return "gRPC"; }
    QString menuTitle() const override { return QObject::tr("gRPC Frames"); }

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

std::unique_ptr<Framing> makeGrpcFraming() {
    return std::make_unique<GrpcFraming>();
}

} // namespace pg
