#include "proto/document/file/open.h"

#include "proto/document/convert/json_import.h"
#include "proto/document/file/origin.h"
#include "proto/document/file/sniff.h"
#include "proto/io/file_source.h"
#include "proto/schema/detection/hints.h"
#include "proto/schema/detection/outline.h"

#include <QFileInfo>

namespace pg {
namespace {

constexpr std::size_t mostLayers = 4;
constexpr std::string_view noTypeName = "none";

Result<const MessageType*> namedType(const OpenOptions& options) {
    if (!options.typeName || *options.typeName == noTypeName)
        return static_cast<const MessageType*>(nullptr);
    return options.schemas->resolve(*options.typeName);
}

InterpretationPtr interpretationOf(const OpenOptions& options, const MessageType* type) {
    return std::make_shared<const Interpretation>(Interpretation{options.schemas, type, options.lenses, {}});
}

std::optional<Syntax> framingOf(Syntax syntax) {
    return isStream(syntax) ? std::optional(syntax) : std::nullopt;
}

Error jsonNeedsType(const std::vector<Candidate>& candidates) {
    QString message =
        QObject::tr("JSON can only be read with its message type, and no known type clearly fits. "
                    "Load its schema, or name the type.");
    if (!candidates.empty())
        message +=
            ' ' + QObject::tr("The nearest is %1.")
                      .arg(QString::fromStdString(std::string(candidates.front().descriptor->full_name())));
    return {Error::Kind::NotFound, message, {}};
}

class Opener {
public:
    Opener(Rope stored, QString nameHint, const OpenOptions& options, Progress& progress)
        : m_stored(std::move(stored)), m_content(m_stored), m_name(std::move(nameHint)), m_options(options),
          m_progress(progress) {
        m_origin.namedEncoding = options.encoding;
        m_origin.namedFraming = options.framing;
        m_origin.inflatedWithoutLimit = options.inflateWithoutLimit;
    }

    void setFile(const QString& path, const FileIdentity& identity) {
        m_document.path = m_origin.path = QFileInfo(path).absoluteFilePath();
        m_origin.identity = identity;
        m_origin.onDisk = m_stored;
    }

    Result<Document> run() {
        const Status status = read();
        if (!status) {
            Error error = status.error();
            error.where.file = m_name;
            return error;
        }
        m_origin.verbatim = {m_stored, m_document.history.current().bytes(), m_document.format};
        m_document.origin = std::make_shared<const Origin>(std::move(m_origin));
        return std::move(m_document);
    }

private:
    Status read() {
        const Result<Sniffed> core = unwrap();
        PG_TRY(core);
        m_document.format.encoding = core->encoding;
        PG_TRY(core->encoding == Encoding::Json ? readJson() : readInPlace(core->syntax));
        m_document.format.framing = framingOf(m_document.history.current().syntax());
        // A decoded copy no longer depends on the file, so this is the last chance to notice a change.
        return m_document.history.current().bytes().isSameAs(m_stored) ? Status() : m_stored.verify();
    }

    Result<Sniffed> unwrap() {
        for (;;) {
            Result<Sniffed> sniffed = sniff(m_content.span(), m_options.encoding, m_options.framing);
            if (!sniffed || !sniffed->wrapping)
                return sniffed;
            if (m_origin.layers.size() == mostLayers)
                return Error{
                    Error::Kind::Limit,
                    QObject::tr("This is wrapped more than %1 times over. Unpack it first.").arg(mostLayers),
                    {}};
            Result<Unwrapped> inner = undo(*sniffed->wrapping, std::move(sniffed->payload));
            PG_TRY(inner);
            if (inner->damage && inner->content.empty())
                return *inner->damage;
            enter(std::move(*inner));
        }
    }

    Result<Unwrapped> undo(Wrapping wrapping, Payload payload) const {
        const std::string_view bytes = m_content.span().stretchAt(0);
        if (const std::optional<Codec> codec = codecOf(wrapping))
            return inflateLayer(bytes, *codec,
                                m_options.inflateWithoutLimit ? std::nullopt : std::optional(m_stored.size()),
                                m_progress);
        if (wrapping == Wrapping::Utf16)
            return decodeUtf16Layer(bytes);
        return Unwrapped{Rope(std::move(payload.bytes)), {wrapping, std::move(payload.style)}};
    }

    void enter(Unwrapped inner) {
        m_content = std::move(inner.content);
        m_document.format.wrappings.push_back(inner.layer.wrapping);
        m_origin.layers.push_back(std::move(inner.layer));
        if (inner.damage) {
            m_document.notices.push_back(*inner.damage);
            m_origin.unreadPart =
                Error{Error::Kind::Loss,
                      inner.damage->message + ' ' + QObject::tr("Saving drops what could not be decoded."),
                      {}};
        }
    }

    Result<const MessageType*> settleType(const Outline& outline, const TypeHints& hints) {
        Ranking ranking = rankTypes(outline, hints, *m_options.schemas);
        m_document.candidates = std::move(ranking.candidates);
        if (m_options.typeName || !ranking.choice)
            return namedType(m_options);
        return &m_options.schemas->type(*ranking.choice);
    }

    Status readInPlace(Syntax syntax) {
        const auto type =
            settleType(outlineOf(m_content.span(), syntax), TypeHints::of(m_content.span(), syntax, m_name));
        PG_TRY(type);
        m_document.interpretation = interpretationOf(m_options, *type);
        m_document.history = History(Snapshot(m_content, syntax));
        return {};
    }

    Status readJson() {
        const std::string_view json = m_content.span().stretchAt(0);
        const auto type = settleType(outlineOfJson(json), TypeHints::of(Rope().span(), Syntax::Wire, m_name));
        PG_TRY(type);
        const MessageType* readAs =
            !*type && m_options.allowUntypedJson ? m_options.schemas->find("google.protobuf.Value") : *type;
        if (!readAs)
            return jsonNeedsType(m_document.candidates);
        Result<JsonImport> imported = importJson(json, *readAs, m_options.framing, m_progress);
        PG_TRY(imported);
        m_document.interpretation = interpretationOf(m_options, *type);
        m_document.history = History(std::move(imported->snapshot));
        m_origin.hasOwnJsonLayout = true;
        if (imported->loss) {
            m_document.notices.push_back(*imported->loss);
            m_origin.unreadPart = imported->loss;
        }
        return {};
    }

    Rope m_stored;
    Rope m_content;
    QString m_name;
    const OpenOptions& m_options;
    Progress& m_progress;
    Origin m_origin;
    Document m_document;
};

/// The old type, unless the file has clearly become something else or had been too short to have one.
const MessageType* typeAfterReload(const Document& before, const Document& after) {
    const MessageType* old = before.interpretation->type;
    const MessageType* detected = after.interpretation->type;
    if (!old)
        return before.candidates.empty() ? detected : nullptr;
    const auto isOld = [&](const Candidate& candidate) { return candidate.descriptor == &old->descriptor(); };
    return detected && std::ranges::none_of(after.candidates, isOld) ? detected : old;
}

} // namespace

Result<Document> openFile(const QString& path, const OpenOptions& options, Progress& progress) {
    const Result<LoadedFile> file = loadFile(path, progress);
    PG_TRY(file);
    Opener opener(file->bytes, path, options, progress);
    if (file->identity)
        opener.setFile(path, *file->identity);
    return opener.run();
}

Result<Document> openBytes(Rope bytes, const QString& nameHint, const OpenOptions& options,
                           Progress& progress) {
    if (!bytes.span().data)
        bytes = Rope(bytes.toString());
    return Opener(std::move(bytes), nameHint, options, progress).run();
}

Result<Document> newDocument(const OpenOptions& options) {
    const Result<const MessageType*> type = namedType(options);
    PG_TRY(type);
    Document document;
    document.format.encoding = options.encoding.value_or(Encoding::Binary);
    const Syntax syntax =
        document.format.encoding == Encoding::Text ? Syntax::Text : options.framing.value_or(Syntax::Wire);
    document.format.framing = framingOf(syntax);
    document.history = History(Snapshot({}, syntax));
    document.interpretation = interpretationOf(options, *type);
    document.origin = std::make_shared<const Origin>();
    return document;
}

Result<Document> reopen(const Document& document, Progress& progress) {
    Interpretation interpretation = *document.interpretation;
    const Origin origin = document.origin ? *document.origin : Origin();
    OpenOptions options{interpretation.schemas, interpretation.lenses, std::nullopt,
                        origin.namedEncoding,   origin.namedFraming,   origin.inflatedWithoutLimit};
    if (document.format.encoding == Encoding::Json && interpretation.type)
        options.typeName = interpretation.type->fullName();
    Result<Document> reopened = openFile(document.path, options, progress);
    if (reopened) {
        interpretation.type = typeAfterReload(document, *reopened);
        reopened->interpretation = std::make_shared<const Interpretation>(std::move(interpretation));
    }
    return reopened;
}

Ranking rankTypes(const Snapshot& content, const QString& nameHint, const SchemaSet& schemas) {
    const Span bytes = content.bytes().span();
    return rankTypes(outlineOf(bytes, content.syntax()), TypeHints::of(bytes, content.syntax(), nameHint),
                     schemas);
}

} // namespace pg
