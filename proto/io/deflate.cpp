#include "proto/io/compression.h"
#include "proto/io/parallel.h"

#include <QtEndian>

#include <zlib.h>
#include <zstd.h>

namespace pg {
namespace {

Error compressionFailure() {
    return {Error::Kind::Io, QObject::tr("There is not enough memory to compress the data."), {}};
}

const Bytef* zlibBytes(std::string_view bytes) {
    return reinterpret_cast<const Bytef*>(bytes.data());
}

/// Raw deflate that ends on a byte boundary, so that blocks made apart join into one stream.
std::optional<std::string> deflateBlock(std::string_view block, bool isLast) {
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        return std::nullopt;
    constexpr std::size_t flushMarkSize = 16;
    std::string out(deflateBound(&stream, static_cast<uLong>(block.size())) + flushMarkSize, '\0');
    stream.next_in = const_cast<Bytef*>(zlibBytes(block));
    stream.avail_in = static_cast<uInt>(block.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    const int outcome = deflate(&stream, isLast ? Z_FINISH : Z_SYNC_FLUSH);
    out.resize(stream.total_out);
    deflateEnd(&stream);
    return outcome == (isLast ? Z_STREAM_END : Z_OK) ? std::optional(std::move(out)) : std::nullopt;
}

/// Writes gzip or zlib, compressing on all cores.
class DeflateSink final : public EncodingSink {
public:
    DeflateSink(Codec codec, Sink& out)
        : m_isGzip(codec == Codec::Gzip), m_out(out), m_sum(m_isGzip ? 0 : 1) {}

    Status write(std::string_view bytes) override {
        while (!bytes.empty()) {
            const std::string_view part = bytes.substr(0, batchSize - m_pending.size());
            m_pending += part;
            bytes.remove_prefix(part.size());
            if (m_pending.size() == batchSize)
                PG_TRY(writeBatch(false));
        }
        return {};
    }

    Status finish() override {
        PG_TRY(writeBatch(true));
        std::array<char, 8> trailer{};
        if (!m_isGzip) {
            qToBigEndian(static_cast<quint32>(m_sum), trailer.data());
            return m_out.write({trailer.data(), 4});
        }
        qToLittleEndian(static_cast<quint32>(m_sum), trailer.data());
        qToLittleEndian(static_cast<quint32>(m_size), trailer.data() + 4);
        return m_out.write({trailer.data(), trailer.size()});
    }

private:
    static constexpr std::size_t blockSize = 1 << 20;
    static constexpr std::size_t batchSize = 16 * blockSize;

    Status writeBatch(bool isLast) {
        using namespace std::string_view_literals;
        if (m_size == 0)
            PG_TRY(m_out.write(m_isGzip ? "\x1f\x8b\x08\0\0\0\0\0\0\xff"sv : "\x78\x9c"sv));
        const std::string_view batch = m_pending;
        m_sum = (m_isGzip ? crc32 : adler32)(m_sum, zlibBytes(batch), static_cast<uInt>(batch.size()));
        m_size += std::ssize(batch);

        const auto count =
            static_cast<Count>(std::max<std::size_t>(1, (batch.size() + blockSize - 1) / blockSize));
        Status status;
        mapInOrder(
            count,
            [&](Count i) {
                return deflateBlock(batch.substr(i * blockSize, blockSize), isLast && i == count - 1);
            },
            [&](const std::optional<std::string>& block) {
                status = block ? m_out.write(*block) : compressionFailure();
                return status.ok();
            });
        m_pending.clear();
        return status;
    }

    bool m_isGzip;
    Sink& m_out;
    uLong m_sum;
    Offset m_size = 0;
    std::string m_pending;
};

class ZstdSink final : public EncodingSink {
public:
    explicit ZstdSink(Sink& out) : m_out(out), m_buffer(ZSTD_CStreamOutSize()) {
        ZSTD_CCtx_setParameter(m_context.get(), ZSTD_c_checksumFlag, 1);
    }

    Status write(std::string_view bytes) override { return pump(bytes, ZSTD_e_continue); }
    Status finish() override { return pump({}, ZSTD_e_end); }

private:
    Status pump(std::string_view bytes, ZSTD_EndDirective directive) {
        ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
        std::size_t unflushed = 0;
        do {
            ZSTD_outBuffer out{m_buffer.data(), m_buffer.size(), 0};
            unflushed = ZSTD_compressStream2(m_context.get(), &out, &in, directive);
            if (ZSTD_isError(unflushed))
                return compressionFailure();
            PG_TRY(m_out.write({m_buffer.data(), out.pos}));
        } while (in.pos < in.size || (directive == ZSTD_e_end && unflushed > 0));
        return {};
    }

    Sink& m_out;
    std::vector<char> m_buffer;
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> m_context{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

} // namespace

std::unique_ptr<EncodingSink> deflatingSink(Codec codec, Sink& out) {
    if (codec == Codec::Zstd)
        return std::make_unique<ZstdSink>(out);
    return std::make_unique<DeflateSink>(codec, out);
}

std::string deflateFrame(std::string_view payload, const Span& like) {
    StringSink out;
    const auto sink = deflatingSink(codecOf(like.prefix(4).toString()).value_or(Codec::Gzip), out);
    if (!sink->write(payload) || !sink->finish())
        qBadAlloc(); // Between two buffers, nothing else can go wrong.
    return out.take();
}

} // namespace pg
