#include "proto/io/varint.h"
#include "proto/syntax/framing.h"

namespace pg {
namespace {

/// A varint length before each payload.
class DelimitedFraming final : public Framing {
public:
    std::string_view name() const override { return "delimited"; }
    QString title() const override { return QObject::tr("delimited"); }
    QString menuTitle() const override { return QObject::tr("Length-Delimited Messages"); }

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

} // namespace

std::unique_ptr<Framing> makeDelimitedFraming() {
    return std::make_unique<DelimitedFraming>();
}

} // namespace pg
