#include "proto/document/file/save.h"

#include "proto/document/convert/convert.h"
#include "proto/document/file/origin.h"
#include "proto/document/file/parser_limits.h"
#include "proto/io/atomic_file.h"
#include "proto/io/file_sink.h"

#include <QFileInfo>

namespace pg {
namespace {

/// The sinks of a format's wrappings, one inside another.
class Wrappers {
public:
    Wrappers(std::span<const Layer> layers, Sink& out) : m_innermost(&out) {
        for (const Layer& layer : layers)
            m_innermost = m_sinks.emplace_back(layer.wrapInto(*m_innermost)).get();
    }

    Sink& sink() { return *m_innermost; }

    Status finish() {
        for (; !m_sinks.empty(); m_sinks.pop_back())
            PG_TRY(m_sinks.back()->finish());
        return {};
    }

private:
    Sink* m_innermost;
    std::vector<std::unique_ptr<EncodingSink>> m_sinks;
};

class Saver {
public:
    Saver(const SaveRequest& request, Progress& progress)
        : m_request(request), m_progress(progress), m_origin(request.origin ? *request.origin : Origin()),
          m_isWhole(request.root.parent().isNull()), m_stored(storedBytes()) {}

    Status mayStart() const {
        PG_TRY(verifySources());
        if (const auto warning =
                m_request.stopAtParserLimits ? warnOfParserLimits(m_request, m_progress) : std::nullopt)
            return Error{Error::Kind::Limit, *warning, {}};
        if (m_stored || !m_isWhole || m_request.allowLoss)
            return {};
        if (m_origin.unreadPart)
            return *m_origin.unreadPart;
        if (m_origin.hasOwnJsonLayout && m_request.format.encoding == Encoding::Json &&
            !m_request.allowReformat)
            return Error{
                Error::Kind::Loss,
                QObject::tr("Saving rewrites the whole JSON text: its layout, the order and spelling of its "
                            "keys and the form of its numbers may change. The values stay the same."),
                {}};
        return {};
    }

    Status write(Sink& out, bool isDiscardable) const {
        const Status written =
            m_stored ? copyInSteps(m_stored->span(), out, m_progress) : encode(out, isDiscardable);
        // A source that was cut short also makes writing fail, for a reason that would only confuse.
        PG_TRY(verifySources());
        return written;
    }

    Status mayOverwrite(const QString& path) const {
        const bool isOwnFile =
            QFileInfo(path).canonicalFilePath() == QFileInfo(m_origin.path).canonicalFilePath();
        if (isOwnFile && !m_request.overwriteOutsideChanges &&
            inspectFile(m_origin) == OutsideChange::Changed)
            return changedOutside(path);
        return {};
    }

    static Error changedOutside(const QString& path) {
        return {
            Error::Kind::Refused,
            QObject::tr("Another program has changed the file, and saving would overwrite its work. Reload "
                        "the file, or save under another name."),
            {.file = path}};
    }

    std::shared_ptr<const Origin> originAt(const QString& path) const {
        auto origin = std::make_shared<Origin>(m_origin);
        origin->path = QFileInfo(path).absoluteFilePath();
        origin->identity = os::identityOf(path);
        origin->onDisk = m_stored                             ? m_stored
                         : m_request.format.wrappings.empty() ? exactContent()
                                                              : std::nullopt;
        if (!m_stored) {
            origin->layers = layers();
            origin->unreadPart.reset();
            origin->hasOwnJsonLayout = false;
        }
        if (!m_origin.verbatim || m_origin.verbatim->format != m_request.format) {
            origin->namedEncoding.reset();
            origin->namedFraming.reset();
        }
        return origin;
    }

private:
    const Rope& content() const { return m_request.root.snapshot().bytes(); }
    Status verifySources() const { return m_stored ? m_stored->verify() : content().verify(); }

    /// The bytes of the file that was opened, if they are what is to be written.
    std::optional<Rope> storedBytes() const {
        const auto& verbatim = m_origin.verbatim;
        const bool applies = m_isWhole && verbatim && verbatim->format == m_request.format &&
                             content().span().hasSameBytes(verbatim->content.span()) &&
                             verbatim->stored.verify();
        return applies ? std::optional(verbatim->stored) : std::nullopt;
    }

    /// The content, unless it has to be converted.
    std::optional<Rope> exactContent() const {
        const Format& format = m_request.format;
        const Node& root = m_request.root;
        if (format.encoding == Encoding::Json)
            return std::nullopt;
        const Syntax wanted =
            format.encoding == Encoding::Text ? Syntax::Text : format.framing.value_or(Syntax::Wire);
        if (m_isWhole)
            return root.snapshot().syntax() == wanted ? std::optional(content()) : std::nullopt;
        const bool isTextBlock = root.kind() == Node::Kind::Message && root.syntax() == Syntax::Text;
        return isTextBlock && wanted == Syntax::Text ? std::optional(root.bytes()) : std::nullopt;
    }

    std::vector<Layer> layers() const {
        std::vector<Layer> layers;
        for (const Wrapping wrapping : m_request.format.wrappings) {
            const auto known = std::ranges::find(m_origin.layers, wrapping, &Layer::wrapping);
            layers.push_back(known != m_origin.layers.end() ? *known : Layer::usual(wrapping));
        }
        return layers;
    }

    Status encode(Sink& out, bool isDiscardable) const {
        Wrappers wrappers(layers(), out);
        const ConvertOptions options{m_request.format.encoding, m_request.format.framing, m_request.allowLoss,
                                     isDiscardable};
        const std::optional<Rope> exact = exactContent();
        PG_TRY(exact ? copyInSteps(exact->span(), wrappers.sink(), m_progress)
                     : convert(m_request.root, wrappers.sink(), options, m_progress));
        return wrappers.finish();
    }

    const SaveRequest& m_request;
    Progress& m_progress;
    Origin m_origin;
    bool m_isWhole;
    std::optional<Rope> m_stored;
};

} // namespace

SaveRequest SaveRequest::of(const Document& document) {
    return {document.root(), document.origin, document.format};
}

Result<std::shared_ptr<const Origin>> saveFile(const SaveRequest& request, const QString& path,
                                               Progress& progress) {
    const Saver saver(request, progress);
    const std::optional<FileIdentity> before = os::identityOf(path);
    PG_TRY(saver.mayStart());
    PG_TRY(saver.mayOverwrite(path));
    const bool isDiscardable = before || !QFileInfo::exists(path);
    PG_TRY(writeAtomically(
        path, [&](Sink& sink) { return saver.write(sink, isDiscardable); },
        [&]() -> Status {
            if (progress.isCancelled())
                return Error::cancelled();
            const std::optional<FileIdentity> now = os::identityOf(path);
            return !now || now == before || request.overwriteOutsideChanges ? Status()
                                                                            : Saver::changedOutside(path);
        }));
    return saver.originAt(path);
}

Status saveTo(const SaveRequest& request, Sink& sink, Progress& progress) {
    const Saver saver(request, progress);
    PG_TRY(saver.mayStart());
    return saver.write(sink, false);
}

Node selectRecords(const Node& stream, std::span<const Range> indexes) {
    std::vector<Splice> pieces;
    for (const Range& run : indexes) {
        if (!run.empty())
            pieces.push_back({{},
                              {},
                              stream.snapshot().bytes().slice(
                                  {stream.at(run.begin).range().begin, stream.at(run.end - 1).range().end})});
    }
    return Node::root(Snapshot(Rope().spliced(pieces), stream.snapshot().syntax()), stream.interpretation());
}

} // namespace pg
