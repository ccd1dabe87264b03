#include "proto/document/file/layer.h"

#include "proto/io/file_source.h"

#include <QLocale>
#include <QStringConverter>

#include <limits>

namespace pg {
namespace {

/// Fails with Error::Kind::Limit past a size. With nowhere to write, it only counts.
class CappedSink final : public Sink {
public:
    CappedSink(Sink* out, Offset most) : m_out(out), m_left(most) {}

    Status write(std::string_view bytes) override {
        m_left -= std::ssize(bytes);
        if (m_left < 0)
            return Error{
                Error::Kind::Limit,
                QObject::tr("This inflates to more than 1 GB and more than %1 times its size, so reading "
                            "has stopped. If you trust the file, go on without the limit.")
                    .arg(inflationRatioLimit),
                {}};
        return m_out ? m_out->write(bytes) : Status();
    }

private:
    Sink* m_out;
    Offset m_left;
};

Error describeInflationEnd(const Inflation& inflation, Offset size) {
    const QLocale locale(QLocale::English);
    const QString read = locale.toString(inflation.produced);
    QString message;
    if (inflation.end == Inflation::End::Trailing)
        message = QObject::tr("The compressed data is followed by %1 bytes of something else.")
                      .arg(locale.toString(size - inflation.consumed));
    else if (inflation.end == Inflation::End::Cut)
        message = QObject::tr("The compressed data is cut short, after %1 bytes of content.").arg(read);
    else
        message =
            QObject::tr("The compressed data is damaged. %1 bytes of content could be decoded, and some of "
                        "them may be wrong.")
                .arg(read);
    return Error::invalid(message);
}

Result<Unwrapped> inflateUpTo(std::string_view bytes, Codec codec, Offset most, Progress& progress) {
    Spool spool;
    CappedSink capped(&spool, most);
    progress.start(std::ssize(bytes));
    const Result<Inflation> inflation = inflateInto(codec, bytes, capped, progress);
    PG_TRY(inflation);
    Result<Rope> content = spool.finish();
    PG_TRY(content);
    Unwrapped unwrapped{std::move(*content), {wrappingOf(codec)}};
    if (inflation->end != Inflation::End::Clean)
        unwrapped.damage = describeInflationEnd(*inflation, std::ssize(bytes));
    return unwrapped;
}

/// For the spellings, which are worked out from the whole content.
class WholeTextSink final : public EncodingSink {
public:
    WholeTextSink(Layer layer, Sink& out) : m_layer(std::move(layer)), m_out(out) {}

    Status write(std::string_view bytes) override {
        m_content += bytes;
        return {};
    }

    Status finish() override {
        if (m_layer.wrapping != Wrapping::Utf16)
            return m_out.write(encodePayload(m_content, m_layer.style));
        QStringEncoder encode(m_layer.isBigEndian ? QStringConverter::Utf16BE : QStringConverter::Utf16LE,
                              QStringConverter::Flag::WriteBom);
        const QByteArray text = encode(QString::fromStdString(m_content));
        return m_out.write({text.data(), static_cast<std::size_t>(text.size())});
    }

private:
    Layer m_layer;
    Sink& m_out;
    std::string m_content;
};

} // namespace

Error wrappedTextRefusal() {
    return {Error::Kind::Limit,
            QObject::tr(
                "This is more than %1 MiB of text that is not text format or JSON in UTF-8. Hex, base64 and "
                "UTF-16 are read up to that size; decode it with another tool first.")
                .arg(largestWrappedText >> 20),
            {}};
}

Wrapping wrappingOf(Codec codec) {
    return codec == Codec::Gzip ? Wrapping::Gzip : codec == Codec::Zlib ? Wrapping::Zlib : Wrapping::Zstd;
}

std::optional<Codec> codecOf(Wrapping wrapping) {
    for (const Codec codec : {Codec::Gzip, Codec::Zlib, Codec::Zstd}) {
        if (wrappingOf(codec) == wrapping)
            return codec;
    }
    return std::nullopt;
}

Layer Layer::usual(Wrapping wrapping) {
    Layer layer{wrapping, {.closing = "\n"}};
    if (wrapping == Wrapping::Base64)
        layer.style.form = PayloadStyle::Form::Base64;
    if (wrapping == Wrapping::Escaped) {
        layer.style.form = PayloadStyle::Form::Escaped;
        layer.style.quote = '"';
    }
    return layer;
}

std::unique_ptr<EncodingSink> Layer::wrapInto(Sink& out) const {
    if (const std::optional<Codec> codec = codecOf(wrapping))
        return deflatingSink(*codec, out);
    return std::make_unique<WholeTextSink>(*this, out);
}

Result<Unwrapped> inflateLayer(std::string_view bytes, Codec codec, std::optional<Offset> fileSize,
                               Progress& progress) {
    if (!fileSize)
        return inflateUpTo(bytes, codec, std::numeric_limits<Offset>::max(), progress);
    const Offset byRatio = std::max(largestInMemory, *fileSize * inflationRatioLimit);
    Result<Unwrapped> ordinary = inflateUpTo(bytes, codec, byRatio, progress);
    if (ordinary || ordinary.error().kind != Error::Kind::Limit || byRatio >= inflationSizeLimit)
        return ordinary;
    // Measuring first spares the disk a gigabyte that would only be thrown away.
    CappedSink measure(nullptr, inflationSizeLimit);
    progress.start(std::ssize(bytes));
    PG_TRY(inflateInto(codec, bytes, measure, progress));
    return inflateUpTo(bytes, codec, inflationSizeLimit, progress);
}

Result<Unwrapped> decodeUtf16Layer(std::string_view bytes) {
    if (std::ssize(bytes) > largestWrappedText)
        return wrappedTextRefusal();
    const QString text =
        QStringDecoder(QStringConverter::Utf16)(QByteArrayView(bytes.data(), std::ssize(bytes)));
    Unwrapped unwrapped{Rope(text.toStdString()),
                        {.wrapping = Wrapping::Utf16, .isBigEndian = bytes.front() == '\xfe'}};
    if (bytes.size() % 2 != 0 || !text.isValidUtf16())
        unwrapped.damage = Error::invalid(QObject::tr("Some characters of this UTF-16 text are incomplete."));
    return unwrapped;
}

} // namespace pg
