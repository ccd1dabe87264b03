#include "app/pglass/invocation.h"

#include "proto/document/check.h"
#include "proto/document/file/parser_limits.h"
#include "proto/io/atomic_file.h"
#include "proto/query/shown_value.h"

#include <cstdio>
#include <future>

namespace pg {
namespace {

Error aboutPath(Error error, const std::string& path) {
    error.where = {.path = '\'' + QString::fromStdString(path) + '\''};
    return error;
}

} // namespace

void Invocation::declare(Arguments& arguments) {
    arguments.option("-o,--output", "OUT", m_outputName,
                     "Write to this file, atomically; - is standard output");
    m_input.declare(arguments);
}

Result<Document> Invocation::openQuietly(const std::string& file) {
    if (!m_openOptions) {
        std::vector<Error> notices;
        Result<OpenOptions> loaded = m_input.load(notices);
        std::ranges::for_each(notices, warn);
        PG_TRY(loaded);
        m_openOptions = *std::move(loaded);
        m_openOptions->allowUntypedJson = m_allowsUntypedJson;
    }
    Result<Document> document = openInput(file, *m_openOptions, m_input.importFolders);
    if (document)
        m_opened.push_back(document->history.current().bytes());
    return document;
}

Result<Document> Invocation::open(const std::string& file) {
    Result<Document> document = openQuietly(file);
    if (document)
        std::ranges::for_each(document->notices, warn);
    return document;
}

Status Invocation::forEachMatch(const Node& root, const std::string& path, const MatchOptions& options,
                                const std::function<Status(const Node&)>& visit) {
    const auto known = m_paths.find(path);
    const Result<Path>& parsed =
        (known != m_paths.end() ? known : m_paths.emplace(path, Path::parse(path)).first)->second;
    if (!parsed)
        return aboutPath(parsed.error(), path);
    Status visited;
    const Status walked =
        parsed->forEach(root, [&](const Node& node) { return (visited = visit(node)).ok(); }, options);
    if (walked)
        return visited;
    m_hasFailedToMatch = walked.error().kind == Error::Kind::NotFound;
    return aboutPath(walked.error(), path);
}

Error Invocation::noMatch(const Node& root, const std::string& path) {
    m_hasFailedToMatch = true;
    QString message = QObject::tr("Nothing matches '%1'.").arg(QString::fromStdString(path));
    if (isStream(root.snapshot().syntax()) && !path.starts_with('[') && !path.starts_with(".."))
        message += QObject::tr(" This is a record stream, so a path starts with a record, as in [0] or [*].");
    else if (!root.interpretation()->type && root.snapshot().syntax() != Syntax::Text)
        message += QObject::tr(
            " The file has no type, so its fields go by number; --schema and --type give it one.");
    return {Error::Kind::NotFound, message, {}};
}

std::optional<QString> Invocation::outputPath() const {
    return m_outputName.value_or("-") == "-" ? std::nullopt
                                             : std::optional(QString::fromStdString(*m_outputName));
}

Status Invocation::verifyInputs() const {
    for (const Rope& bytes : m_opened)
        PG_TRY(bytes.verify());
    return {};
}

Status Invocation::write(const std::function<Status(Sink&)>& produce) {
    if (const std::optional<QString> path = outputPath())
        return writeAtomically(*path, produce, [this] { return verifyInputs(); });
    PG_TRY(produce(m_standardOutput));
    return verifyInputs();
}

Status Invocation::save(const SaveRequest& request, const std::optional<QString>& path) {
    auto limits = std::async(std::launch::async, [&] { return warnOfParserLimits(request); });
    Status saved;
    if (!path)
        saved = saveTo(request, m_standardOutput);
    else if (const auto origin = saveFile(request, *path); !origin)
        saved = origin.error();
    if (const std::optional<QString> warning = limits.get())
        tell(QObject::tr("warning: %1").arg(*warning));
    if (saved || saved.error().kind != Error::Kind::Loss)
        return saved;
    Error refusal = saved.error();
    refusal.message += QObject::tr(" Nothing was written; --allow-loss goes ahead.");
    return refusal;
}

void Invocation::tell(const QString& message) {
    const std::string line = "pglass: " + message.toStdString() + '\n';
    std::fflush(stdout);
    std::fwrite(line.data(), 1, line.size(), stderr);
}

void Invocation::warn(const Error& warning) {
    tell(QObject::tr("warning: %1").arg(warning.describe()));
}

void Invocation::warnIfCutShort(const Node& root) {
    if (breaksOff(root))
        tell(QObject::tr("warning: The file is cut short or ends in damage, so matches may be missing. "
                         "`pglass check` says where."));
}

int Invocation::finish(const Status& outcome) {
    const Status flushed = outcome ? m_standardOutput.flush() : outcome;
    if (flushed || m_standardOutput.hasLostItsReader())
        return m_hasFinding ? exitFinding : exitDone;
    tell(flushed.error().describe());
    return m_hasFailedToMatch ? exitFinding : exitFailure;
}

} // namespace pg
