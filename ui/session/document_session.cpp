#include "ui/session/document_session.h"

#include <QFileInfo>

namespace pg {
namespace {

/// Up to this size, even reading all of a document takes less than a frame.
constexpr Offset largestInlineDocument = 2 << 20;

Error sessionIsBusy() {
    return Error::refused(DocumentSession::tr("Another edit is still running. Wait for it, or cancel it."));
}

Result<Revision> reviseAt(const Node& target, const DocumentSession::Fill& fill, Progress& progress) {
    const Node node = withFullEffort(target, progress);
    if (progress.isCancelled())
        return Error::cancelled();
    if (!node)
        return Error::refused(DocumentSession::tr("This value is no longer in the document."));
    return Edit::make(node, [&](Edit& edit) { return fill(edit, node); });
}

} // namespace

DocumentSession::DocumentSession(Document document, QString title, QObject* parent)
    : QObject(parent), m_document(std::move(document)), m_title(std::move(title)),
      m_root(m_document.root(Effort::Glance)), m_current(m_root) {}

QString DocumentSession::title() const {
    if (!path().isEmpty())
        return QFileInfo(path()).fileName();
    return m_title.isEmpty() ? tr("Untitled") : m_title;
}

bool DocumentSession::isSmall() const {
    return m_root.snapshot().bytes().size() <= largestInlineDocument;
}

void DocumentSession::markUnsaved() {
    m_isUnsaved = true;
    Q_EMIT stateChanged();
}

Status DocumentSession::checkEditable(const Node& target) const {
    if (isEditing())
        return sessionIsBusy();
    if (!target || !shareSnapshot(target, m_root))
        return Error::refused(tr("The document has changed in the meantime. Try again."));
    return {};
}

Status DocumentSession::tryEdit(const QString& label, const Node& target, Fill fill,
                                std::function<void()> then) {
    PG_TRY(checkEditable(target));
    if (isSmall()) {
        PG_TRY(apply(reviseAt(target, fill, Progress::unwatched()), label, target.path()));
        if (then)
            then();
        return {};
    }
    startEditJob(
        label, target.path(),
        [target, fill = std::move(fill)](Progress& progress) { return reviseAt(target, fill, progress); },
        [this, then = std::move(then)](const Status& status) {
            if (!status)
                m_notices.postError(status.error());
            else if (then)
                then();
        });
    return {};
}

void DocumentSession::edit(const QString& label, const Node& target, Fill fill, std::function<void()> then) {
    if (const Status status = tryEdit(label, target, std::move(fill), std::move(then)); !status)
        m_notices.postError(status.error());
}

Status DocumentSession::setValue(const Node& target, Value value) {
    return tryEdit(
        tr("Set %1").arg(QString::fromStdString(target.name())), target,
        [value = std::move(value)](Edit& edit, const Node& node) { return edit.set(node, value); });
}

void DocumentSession::editInBackground(const QString& label, BulkFill fill,
                                       std::function<void(const Status&)> done) {
    if (!done) {
        done = [this](const Status& status) {
            if (!status)
                m_notices.postError(status.error());
        };
    }
    if (isEditing()) {
        done(sessionIsBusy());
        return;
    }
    auto work = [root = m_root, fill = std::move(fill)](Progress& progress) {
        return reviseAt(
            root, [&](Edit& edit, const Node& node) { return fill(edit, node, progress); }, progress);
    };
    startEditJob(label, {}, std::move(work), std::move(done));
}

void DocumentSession::startEditJob(const QString& label, std::string path,
                                   std::function<Result<Revision>(Progress&)> work,
                                   std::function<void(const Status&)> done) {
    m_editJob.start(
        label,
        [work = std::move(work)](Progress& progress) {
            Result<Revision> revision = work(progress);
            return progress.isCancelled() ? Result<Revision>(Error::cancelled()) : std::move(revision);
        },
        [this, label, path = std::move(path), done = std::move(done)](Result<Revision> revision) {
            const Status status = apply(std::move(revision), label, path);
            if (!status) {
                Q_EMIT editFailed();
                Q_EMIT stateChanged();
            }
            done(status);
        });
    Q_EMIT stateChanged();
}

Status DocumentSession::apply(Result<Revision> revision, const QString& label, std::string path) {
    PG_TRY(revision);
    const QString remark = revision->remark;
    PG_TRY(m_document.history.apply(std::move(*revision), label, std::move(path)));
    if (remark.isEmpty())
        m_notices.dismiss("remark");
    else
        m_notices.post({Notice::Level::Info, remark, {}, "remark"});
    if (m_document.history.current().bytes().isSameAs(m_root.snapshot().bytes()))
        Q_EMIT stateChanged();
    else
        announceContent();
    return {};
}

void DocumentSession::undo() {
    if (!canUndo())
        return;
    const std::string path = m_document.history.nextUndo()->path;
    m_document.history.undo();
    m_notices.dismiss("remark");
    announceContent();
    revealStep(path);
}

void DocumentSession::redo() {
    if (!canRedo())
        return;
    const std::string path = m_document.history.nextRedo()->path;
    m_document.history.redo();
    announceContent();
    revealStep(path);
}

void DocumentSession::renewRoot() {
    m_root = m_document.root(Effort::Glance);
    m_current = m_root;
    m_selection = {};
    Q_EMIT rootChanged();
}

void DocumentSession::announceContent() {
    m_notices.dismiss({});
    renewRoot();
    Q_EMIT contentChanged();
    Q_EMIT stateChanged();
}

void DocumentSession::noteScanned() {
    renewRoot();
    Q_EMIT scanned();
}

void DocumentSession::setInterpretation(InterpretationPtr interpretation) {
    // Receivers may still hold types and descriptors of the old schemas while they catch up.
    const InterpretationPtr old = std::exchange(m_document.interpretation, std::move(interpretation));
    ++m_generation;
    renewRoot();
    Q_EMIT interpretationChanged();
    Q_EMIT stateChanged();
}

void DocumentSession::setType(const MessageType* type) {
    auto changed = std::make_shared<Interpretation>(*interpretation());
    changed->type = type;
    setInterpretation(std::move(changed));
}

void DocumentSession::setSchemas(SchemaSetPtr schemas) {
    if (schemas == interpretation()->schemas)
        return;
    for (Candidate& candidate : m_document.candidates) {
        const MessageType* same = schemas->find(candidate.descriptor->full_name());
        candidate.descriptor = same ? &same->descriptor() : nullptr;
    }
    std::erase_if(m_document.candidates, [](const Candidate& candidate) { return !candidate.descriptor; });

    auto changed = std::make_shared<Interpretation>(*interpretation());
    changed->type = changed->type ? schemas->find(changed->type->fullName()) : nullptr;
    changed->schemas = std::move(schemas);
    setInterpretation(std::move(changed));
}

void DocumentSession::setCandidates(std::vector<Candidate> candidates) {
    m_document.candidates = std::move(candidates);
    Q_EMIT stateChanged();
}

void DocumentSession::replaceDocument(Document document) {
    m_editJob.abandon();
    const Document old = std::exchange(m_document, std::move(document));
    m_isUnsaved = false;
    ++m_generation;
    renewRoot();
    Q_EMIT documentReplaced();
    Q_EMIT contentChanged();
    Q_EMIT interpretationChanged();
    Q_EMIT stateChanged();
}

void DocumentSession::markSaved(QString path, Format format, std::shared_ptr<const Origin> origin,
                                Snapshot snapshot) {
    m_document.path = std::move(path);
    m_document.format = std::move(format);
    m_document.origin = std::move(origin);
    m_document.history.markSaved(std::move(snapshot));
    m_isUnsaved = false;
    Q_EMIT stateChanged();
}

} // namespace pg
