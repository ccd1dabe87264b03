#include "proto/document/convert/convert.h"

#include "proto/document/convert/json_export.h"
#include "proto/document/convert/json_screening.h"
#include "proto/document/convert/transcode.h"
#include "proto/document/node/node_data.h"
#include "proto/document/scan/item.h"
#include "proto/io/parallel.h"
#include "proto/syntax/framing.h"

namespace pg {
namespace {

/// What some messages came to.
struct Converted {
    std::string bytes;
    Losses losses;
    JsonLosses jsonLosses;
};

class Conversion {
public:
    Conversion(const Node& source, Sink& sink, const ConvertOptions& options, Progress& progress)
        : m_source(source), m_sink(sink), m_options(options), m_progress(progress) {}

    Status ofMessage() {
        if (m_options.to == Encoding::Binary && m_source.body().syntax == Syntax::Wire)
            return writeFramed(m_source.bytes());
        PG_TRY(useType(m_source.messageType()));
        if (m_options.to == Encoding::Text)
            return messageToText();
        Converted converted;
        PG_TRY(normalise(m_source, converted.bytes, converted, m_progress));
        PG_TRY(accept(converted));
        return m_codec ? writeIndentedJson(converted.bytes, *m_codec, m_sink, m_progress)
                       : writeFramed(Rope(std::move(converted.bytes)));
    }

    Status ofStream() {
        if (m_options.to != Encoding::Binary)
            PG_TRY(useType(m_source.interpretation()->type));
        else if (m_options.framing == m_source.snapshot().syntax())
            return m_sink.writeSpan(m_source.snapshot().bytes().span());
        const Node stream = m_source.scanned(m_progress);
        if (!stream)
            return Error::cancelled();
        if (m_options.to == Encoding::Binary && !isFramed() && stream.count() > 1)
            return Error::refused(
                QObject::tr("Records without a framing would merge into one message. Choose a framing."));
        if (needsDryPass())
            PG_TRY(passOverRecords(stream, Pass::Dry));
        return passOverRecords(stream, Pass::Writing);
    }

private:
    enum class Pass : std::uint8_t { Dry, Writing };

    bool needsDryPass() const { return !m_options.allowLoss && !m_options.sinkIsDiscardable; }
    bool isFramed() const { return m_options.framing && isStream(*m_options.framing); }

    Status useType(const MessageType* type) {
        if (!type)
            return Error::refused(
                QObject::tr("Converting between encodings needs the message's type, and none is known. Load "
                            "its schema and choose the type (--schema and --type on the command line)."));
        if (m_options.to == Encoding::Json)
            m_codec.emplace(*type);
        return {};
    }

    Status accept(const Converted& converted) const {
        if (m_options.allowLoss || (converted.losses.empty() && converted.jsonLosses.empty()))
            return {};
        Error error =
            converted.losses.empty() ? Error{Error::Kind::Loss} : converted.losses.toError(m_source);
        if (!converted.jsonLosses.empty())
            error.message = (error.message + ' ' + converted.jsonLosses.describe()).trimmed();
        return error;
    }

    Status accept(const Result<Losses>& losses) const {
        return losses ? accept(Converted{.losses = *losses}) : losses.error();
    }

    Status messageToText() {
        if (needsDryPass())
            PG_TRY(accept(findTextLosses(m_source, m_progress)));
        return accept(writeText(m_source, m_sink, {}, m_progress));
    }

    Status normalise(const Node& message, std::string& wire, Converted& tally, Progress& progress) const {
        const Result<Losses> losses = writeWire(message, wire, progress);
        PG_TRY(losses);
        tally.losses.add(*losses);
        if (m_codec)
            tally.jsonLosses.add(screenForJson(wire, *m_codec));
        return {};
    }

    Status writeFramed(const Rope& message) {
        if (!isFramed())
            return m_sink.writeSpan(message.span());
        const Framing& framing = Framing::of(*m_options.framing);
        PG_TRY(m_sink.write(framing.header(message.size(), nullptr)));
        PG_TRY(m_sink.writeSpan(message.span()));
        return m_sink.write(framing.footer(message.span()));
    }

    Status passOverRecords(const Node& stream, Pass pass) {
        // Batches of about 256 kB keep memory small whatever the size of a record.
        const Count count = stream.count();
        const Count batchSize = std::clamp<Count>(
            count * (256 << 10) / std::max<Offset>(stream.snapshot().bytes().size(), 1), 1, 4096);
        m_progress.start(count);
        Converted all;
        Status status;
        mapInOrder(
            (count + batchSize - 1) / batchSize,
            [&](Count i) { return convertRecords(stream, {i * batchSize, (i + 1) * batchSize}, pass); },
            [&](const Result<Converted>& batch) {
                status = batch ? take(*batch, all) : batch.error();
                m_progress.advance(batchSize);
                return status.ok();
            });
        return status ? accept(all) : status;
    }

    Status take(const Converted& batch, Converted& all) {
        all.losses.add(batch.losses);
        all.jsonLosses.add(batch.jsonLosses);
        if (m_progress.isCancelled())
            return Error::cancelled();
        return batch.bytes.empty() ? Status() : m_sink.write(batch.bytes);
    }

    Result<Converted> convertRecords(const Node& stream, Range indexes, Pass pass) const {
        Converted batch;
        Status status;
        stream.forEach(
            [&](const Node& record) {
                status = convertRecord(record, pass, batch);
                return status.ok();
            },
            indexes.begin, indexes.end);
        PG_TRY(status);
        return batch;
    }

    Status convertRecord(const Node& record, Pass pass, Converted& batch) const {
        const std::uint64_t flags = record.data().item.bits;
        if ((flags & trailersFrame) != 0)
            return {};
        // A damaged record is left out whole: its new form would pass for sound.
        const bool mustBeMessage = m_options.to != Encoding::Binary || (flags & compressedFrame) != 0;
        if (record.flaw() != Flaw::None || (mustBeMessage && !record.hasFields())) {
            batch.losses.add(Losses::Damage, record.range().begin);
            return {};
        }
        if (m_options.to == Encoding::Text)
            return recordToText(record, pass, batch);
        if (m_options.to == Encoding::Json)
            return recordToJson(record, pass, batch);
        if (pass == Pass::Writing) {
            const Rope payload = record.bytes();
            batch.bytes +=
                isFramed() ? Framing::of(*m_options.framing).frame(payload.span()) : payload.toString();
        }
        return {};
    }

    static Status recordToText(const Node& record, Pass pass, Converted& batch) {
        StringSink text;
        const Result<Losses> losses = pass == Pass::Dry ? findTextLosses(record) : writeText(record, text);
        PG_TRY(losses);
        batch.losses.add(*losses);
        if (pass == Pass::Writing && record.parent().count() > 1)
            batch.bytes +=
                (record.index() > 0 ? "\n# record " : "# record ") + std::to_string(record.index()) + '\n';
        batch.bytes += text.take();
        return {};
    }

    Status recordToJson(const Node& record, Pass pass, Converted& batch) const {
        std::string wire;
        PG_TRY(normalise(record, wire, batch, Progress::unwatched()));
        if (pass == Pass::Dry)
            return {};
        const Result<std::string> json = m_codec->toJson(wire, JsonCodec::Layout::OneLine);
        if (!json)
            return Error{
                json.error().kind, json.error().message, {.path = QString::fromStdString(record.path())}};
        batch.bytes += *json;
        return {};
    }

    const Node& m_source;
    Sink& m_sink;
    const ConvertOptions& m_options;
    Progress& m_progress;
    std::optional<JsonCodec> m_codec;
};

} // namespace

Status convert(const Node& source, Sink& sink, const ConvertOptions& options, Progress& progress) {
    Conversion conversion(source, sink, options, progress);
    if (!source.parent() && isStream(source.snapshot().syntax()))
        return conversion.ofStream();
    if (!source.hasFields())
        return Error::refused(QObject::tr("Only a message or a record stream can be converted."));
    return conversion.ofMessage();
}

} // namespace pg
