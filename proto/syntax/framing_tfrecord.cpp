#include "proto/syntax/framing.h"

#include <QtEndian>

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

/// A 64-bit length, its checksum, the payload and its checksum.
class TfRecordFraming final : public Framing {
public:
    std::string_view name() const override { return "tfrecord"; }
    QString title() const override { return "TFRecord"; }
    QString fileSuffix() const override { return "tfrecord"; }
    bool resumesAfterDamage() const override { return true; }

    bool isSignedAtStart(const Span& bytes) const override {
        return bytes.size() >= headerSize && isHeader(bytes.prefix(headerSize).toString());
    }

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

} // namespace

std::unique_ptr<Framing> makeTfRecordFraming() {
    return std::make_unique<TfRecordFraming>();
}

} // namespace pg
