#include "proto/document/file/sniff.h"

#include "proto/document/file/foreign.h"
#include "proto/document/file/framing_guess.h"
#include "proto/document/file/layer.h"
#include "proto/schema/detection/outline.h"
#include "proto/syntax/text_literal.h"
#include "proto/syntax/text_reader.h"

namespace pg {
namespace {

constexpr Offset sniffedSize = 4 << 10;

/// How the start of some bytes reads as text format.
class TextTrial {
public:
    explicit TextTrial(const Span& bytes) {
        const std::string_view all = bytes.stretchAt(bytes.begin);
        const Offset printable = static_cast<Offset>(printableLength(all.substr(0, sniffedSize)));
        isPrintable = printable == std::min(bytes.size(), sniffedSize);
        // A licence in comments may be longer than the sample.
        const Offset first = isPrintable ? TextReader(bytes.prefix(1 << 20)).cursor().at : bytes.begin;
        const Span sample = bytes.sub(first, bytes.end).prefix(isPrintable ? sniffedSize : printable);
        m_cutAt = sample.end < bytes.end ? sample.end : -1;
        count(sample, 0);
    }

    bool isClean() const { return isPrintable && damage == 0; }

    bool isPrintable = false;
    int fields = 0;
    int damage = 0;

private:
    void count(const Span& text, int depth) {
        TextReader reader(text);
        for (Field field; reader.next(field);) {
            const bool isCutBySample =
                reader.cursor().at == m_cutAt && (fields > 0 || field.form != Form::Damage);
            fields += field.form != Form::Damage ? 1 : 0;
            damage += field.flaw != Flaw::None && !isCutBySample ? 1 : 0;
            if (field.form == Form::Block && depth < 8)
                count(field.value, depth + 1);
        }
    }

    Offset m_cutAt = -1;
};

bool looksLikeJson(std::string_view bytes) {
    if (bytes.starts_with(utf8ByteOrderMark))
        bytes.remove_prefix(utf8ByteOrderMark.size());
    std::string marks;
    for (const char c : bytes.substr(0, sniffedSize)) {
        if (marks.size() < 2 && c != ' ' && c != '\t' && c != '\r' && c != '\n')
            marks += c;
    }
    return marks == "{\"" || marks == "{}" || marks == "[{" || marks == "[\"" || marks == "[]";
}

/// A plain message can start with a zlib header, and a stream with that of gzip, but neither inflates.
bool isCompressed(Codec codec, std::string_view bytes, bool isSoundAsItIs) {
    constexpr Offset enough = 16 << 10;
    const auto [start, end] = inflateStart(codec, bytes.substr(0, 4 << 20), enough);
    if (end == Inflation::End::Clean || end == Inflation::End::Trailing)
        return true;
    return !isSoundAsItIs && (codec != Codec::Zlib || (bytes.front() == 0x78 && !start.empty()));
}

bool hasUtf16Mark(std::string_view bytes) {
    return bytes.size() >= 4 && (bytes.starts_with("\xfe\xff") || bytes.starts_with("\xff\xfe")) &&
           (bytes[2] == 0) != (bytes[3] == 0);
}

/// Whether decoded bytes are something that we read, which by chance they seldom are.
bool isRecognisable(const std::string& decoded) {
    const Span bytes{nullptr, 0, std::ssize(decoded), decoded.data()};
    const TextTrial text(bytes);
    const std::optional<Codec> codec = codecOf(decoded);
    return guessFraming(bytes).isSound || (text.isClean() && text.fields > 0) ||
           (text.isPrintable && looksLikeJson(decoded)) || (codec && isCompressed(*codec, decoded, false));
}

/// Words and short names are valid base64 too.
bool isUnmistakable(const Payload& payload, std::string_view text) {
    return payload.style.form != PayloadStyle::Form::Base64 || text.find('=') != std::string_view::npos ||
           (payload.bytes.size() >= 12 && (payload.style.perLine == 0 || payload.style.perLine >= 32));
}

Sniffed spelt(Payload payload) {
    const Wrapping wrapping = payload.style.form == PayloadStyle::Form::Base64    ? Wrapping::Base64
                              : payload.style.form == PayloadStyle::Form::Escaped ? Wrapping::Escaped
                                                                                  : Wrapping::Hex;
    return {wrapping, std::move(payload)};
}

class Sniffer {
public:
    Sniffer(const Span& bytes, std::optional<Encoding> encoding, std::optional<Syntax> framing)
        : m_bytes(bytes.stretchAt(bytes.begin)), m_encoding(encoding), m_framing(framing),
          m_binary(guessFraming(bytes)), m_text(bytes) {}

    Result<Sniffed> run() const {
        if (m_bytes.empty() || m_binary.isCertain)
            return as(Encoding::Binary);
        if (const std::optional<Codec> codec = codecOf(m_bytes);
            codec && isCompressed(*codec, m_bytes, m_binary.isSound))
            return Sniffed{wrappingOf(*codec)};
        if (hasUtf16Mark(m_bytes) && !m_binary.isSound)
            return Sniffed{Wrapping::Utf16};
        if (!m_text.isPrintable)
            return sniffBinary();
        if (m_encoding == Encoding::Binary ||
            (m_binary.isSound && ((isStream(m_binary.syntax) && !m_text.isClean()) || startsAsFieldOne())))
            return as(Encoding::Binary);
        return sniffPrintable();
    }

private:
    /// What the user named wins over what was found.
    Sniffed as(Encoding found) const {
        const bool isFramed = m_framing && isStream(*m_framing);
        const Encoding encoding =
            m_encoding.value_or(isFramed && found == Encoding::Text ? Encoding::Binary : found);
        return {.encoding = encoding,
                .syntax = encoding == Encoding::Text ? Syntax::Text : m_framing.value_or(m_binary.syntax)};
    }

    std::optional<Error> refusalAsForeign() const {
        const std::optional<QString> what = m_encoding || m_framing ? std::nullopt : describeForeign(m_bytes);
        return what ? std::optional(Error::refused(*what)) : std::nullopt;
    }

    /// The tag of a string in field 1 is a line feed, so a message can be all text. Text files end their
    /// lines.
    bool startsAsFieldOne() const { return m_bytes.starts_with('\n') && !m_bytes.ends_with('\n'); }

    Result<Sniffed> sniffBinary() const {
        if (m_binary.isSound)
            return as(Encoding::Binary);
        if (const std::optional<Error> refusal = refusalAsForeign())
            return *refusal;
        const bool startsAsText =
            m_text.fields > (m_bytes.starts_with('\n') ? 1 : 0) && 2 * m_text.damage < m_text.fields;
        return as(startsAsText ? Encoding::Text : Encoding::Binary);
    }

    Result<Sniffed> sniffPrintable() const {
        if (looksLikeJson(m_bytes))
            return as(Encoding::Json);
        const bool isSmallEnough = std::ssize(m_bytes) <= largestWrappedText;
        if (std::optional<Payload> dump = isSmallEnough ? decodeHexDump(m_bytes) : std::nullopt)
            return spelt(std::move(*dump));
        if (m_text.isClean())
            return as(Encoding::Text);
        if (const std::optional<Error> refusal = refusalAsForeign())
            return *refusal;
        if (std::optional<Payload> payload = isSmallEnough ? decodeSpelling() : std::nullopt)
            return spelt(std::move(*payload));
        if (m_text.fields > 0 && 3 * m_text.fields >= m_text.damage)
            return as(Encoding::Text);
        if (m_binary.isSound || m_encoding || m_framing || startsAsFieldOne())
            return as(Encoding::Binary);
        return plainTextRefusal(isSmallEnough);
    }

    std::optional<Payload> decodeSpelling() const {
        std::optional<Payload> damaged;
        for (const auto decode : {decodeEscaped, decodeHex, decodeBase64}) {
            std::optional<Payload> payload = decode(m_bytes);
            if (payload && isRecognisable(payload->bytes))
                return payload;
            if (payload && !damaged && isUnmistakable(*payload, m_bytes))
                damaged = std::move(payload);
        }
        return damaged;
    }

    Error plainTextRefusal(bool isSmallEnough) const {
        if (!isSmallEnough)
            return wrappedTextRefusal();
        const std::string_view start =
            m_bytes.substr(std::min(m_bytes.find_first_not_of(" \t\r\n"), m_bytes.size()));
        return Error::refused(
            QObject::tr("This is plain text that starts %1, not protobuf data: it is neither text "
                        "format nor JSON, nor whole hex or base64. To see it all the same, open it "
                        "with the text encoding.")
                .arg(excerpt(start.substr(0, start.find_first_of("\r\n")))));
    }

    std::string_view m_bytes;
    std::optional<Encoding> m_encoding;
    std::optional<Syntax> m_framing;
    FramingGuess m_binary;
    TextTrial m_text;
};

} // namespace

Result<Sniffed> sniff(const Span& bytes, std::optional<Encoding> encoding, std::optional<Syntax> framing) {
    return Sniffer(bytes, encoding, framing).run();
}

} // namespace pg
