#include "proto/io/compression.h"

#include <QtEndian>

#include <isa-l/igzip_lib.h>
#include <zstd.h>

namespace pg {
namespace {

/// Decodes one member, a buffer at a time.
class MemberDecoder {
public:
    enum class State : std::uint8_t { Going, Finished, Corrupt };
    struct Step {
        State state;
        Offset consumed;
        std::size_t produced;
    };

    virtual ~MemberDecoder() = default;
    virtual void startMember() = 0;
    virtual Step step(std::string_view input, std::span<char> output) = 0;
};

class DeflateDecoder final : public MemberDecoder {
public:
    explicit DeflateDecoder(Codec codec) : m_codec(codec) {}

    void startMember() override {
        isal_inflate_init(&m_state);
        m_state.crc_flag = m_codec == Codec::Gzip ? ISAL_GZIP : ISAL_ZLIB;
    }

    Step step(std::string_view input, std::span<char> output) override {
        input = input.substr(0, 1 << 30);
        m_state.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(input.data()));
        m_state.avail_in = static_cast<std::uint32_t>(input.size());
        m_state.next_out = reinterpret_cast<std::uint8_t*>(output.data());
        m_state.avail_out = static_cast<std::uint32_t>(output.size());
        const bool isSound = isal_inflate(&m_state) == ISAL_DECOMP_OK;
        const Offset consumed = std::ssize(input) - m_state.avail_in;
        const std::size_t produced = output.size() - m_state.avail_out;
        if (!isSound || m_state.block_state != ISAL_BLOCK_FINISH)
            return {isSound ? State::Going : State::Corrupt, consumed, produced};
        const Offset readAhead = m_state.read_in_length / 8;
        return {State::Finished, consumed - readAhead, produced};
    }

private:
    Codec m_codec;
    inflate_state m_state{};
};

class ZstdDecoder final : public MemberDecoder {
public:
    void startMember() override {}

    Step step(std::string_view input, std::span<char> output) override {
        // A failing call does not say what it wrote, so it is fed one part of the frame at a time.
        ZSTD_inBuffer in{input.data(), std::min(input.size(), m_wanted), 0};
        ZSTD_outBuffer out{output.data(), output.size(), 0};
        const std::size_t hint = ZSTD_decompressStream(m_context.get(), &out, &in);
        m_wanted = std::max<std::size_t>(hint, 1);
        const State state = ZSTD_isError(hint) ? State::Corrupt : hint == 0 ? State::Finished : State::Going;
        return {state, static_cast<Offset>(in.pos), out.pos};
    }

private:
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> m_context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    std::size_t m_wanted = 1;
};

std::unique_ptr<MemberDecoder> decoderFor(Codec codec) {
    if (codec == Codec::Zstd)
        return std::make_unique<ZstdDecoder>();
    return std::make_unique<DeflateDecoder>(codec);
}

class Inflater {
public:
    Inflater(Codec codec, std::string_view input, Sink& sink, Progress& progress)
        : m_codec(codec), m_input(input), m_sink(sink), m_progress(progress), m_decoder(decoderFor(codec)),
          m_buffer(std::clamp<std::size_t>(input.size() * 4, 4 << 10, 256 << 10)) {}

    Result<Inflation> run() {
        do {
            PG_TRY(readMember());
        } while (m_outcome.end == Inflation::End::Clean && codecOf(rest()) == m_codec);
        // Tapes and block devices pad with zeros, which gzip ignores too.
        if (m_outcome.end == Inflation::End::Clean &&
            rest().find_first_not_of('\0') != std::string_view::npos)
            m_outcome.end = Inflation::End::Trailing;
        return m_outcome;
    }

private:
    std::string_view rest() const { return m_input.substr(m_outcome.consumed); }

    Status readMember() {
        m_decoder->startMember();
        while (!m_progress.isCancelled()) {
            const MemberDecoder::Step step = m_decoder->step(rest(), m_buffer);
            m_outcome.consumed += step.consumed;
            m_outcome.produced += static_cast<Offset>(step.produced);
            m_progress.advance(step.consumed);
            PG_TRY(m_sink.write({m_buffer.data(), step.produced}));
            if (step.state == MemberDecoder::State::Finished)
                return {};
            if (step.state == MemberDecoder::State::Corrupt || (step.consumed == 0 && step.produced == 0)) {
                const bool isCut = step.state == MemberDecoder::State::Going && rest().empty();
                m_outcome.end = isCut ? Inflation::End::Cut : Inflation::End::Corrupt;
                return {};
            }
        }
        return Error::cancelled();
    }

    Codec m_codec;
    std::string_view m_input;
    Sink& m_sink;
    Progress& m_progress;
    std::unique_ptr<MemberDecoder> m_decoder;
    std::vector<char> m_buffer;
    Inflation m_outcome;
};

/// Stops the decoding past a size.
class CountingSink final : public Sink {
public:
    explicit CountingSink(Offset most) : m_left(most) {}

    Status write(std::string_view bytes) override {
        m_left -= std::ssize(bytes);
        return m_left >= 0 ? Status() : Error::cancelled();
    }

private:
    Offset m_left;
};

/// Stops the decoding once it has enough.
class StartSink final : public Sink {
public:
    explicit StartSink(Offset most) : m_most(most) {}

    Status write(std::string_view bytes) override {
        m_bytes += bytes.substr(0, m_most - m_bytes.size());
        return std::ssize(m_bytes) < m_most ? Status() : Error::cancelled();
    }
    std::string take() { return std::move(m_bytes); }

private:
    Offset m_most;
    std::string m_bytes;
};

} // namespace

std::optional<Codec> codecOf(std::string_view bytes) {
    if (bytes.size() < 4)
        return std::nullopt;
    if (bytes.starts_with("\x1f\x8b\x08"))
        return Codec::Gzip;
    const auto magic = qFromLittleEndian<quint32>(bytes.data());
    if (magic == ZSTD_MAGICNUMBER || (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START)
        return Codec::Zstd;
    // Method 8, a window of at most 32 kB, no preset dictionary, and the header's own check.
    const auto header = qFromBigEndian<quint16>(bytes.data());
    if ((header & 0x8f20) == 0x0800 && header % 31 == 0)
        return Codec::Zlib;
    return std::nullopt;
}

Result<Inflation> inflateInto(Codec codec, std::string_view compressed, Sink& sink, Progress& progress) {
    return Inflater(codec, compressed, sink, progress).run();
}

std::pair<std::string, Inflation::End> inflateStart(Codec codec, std::string_view compressed, Offset most) {
    StartSink sink(most);
    const Result<Inflation> inflation = inflateInto(codec, compressed, sink);
    return {sink.take(), inflation ? inflation->end : Inflation::End::Clean};
}

Result<std::string> inflateFrame(const Span& compressed) {
    std::string scratch;
    const std::string_view bytes = compressed.view(scratch);
    const std::optional<Codec> codec = codecOf(bytes);
    if (!codec)
        return Error::invalid(
            QObject::tr("This frame is marked as compressed, but not with gzip, zlib or zstd."));
    constexpr Offset largestUnmeasured = 8 << 20;
    auto [content, end] = inflateStart(*codec, bytes, largestUnmeasured);
    if (std::ssize(content) == largestUnmeasured) {
        // Decoding takes a fraction of the time that filling memory does, so a bomb is only measured.
        CountingSink measure(largestInflatedFrame);
        if (!inflateInto(*codec, bytes, measure))
            return Error{Error::Kind::Limit,
                         QObject::tr("This frame inflates to more than %1 MiB, so it is left compressed.")
                             .arg(largestInflatedFrame >> 20),
                         {}};
        std::tie(content, end) = inflateStart(*codec, bytes, largestInflatedFrame + 1);
    }
    if (end != Inflation::End::Clean)
        return Error::invalid(QObject::tr("This frame's compressed data is damaged."));
    return std::move(content);
}

} // namespace pg
