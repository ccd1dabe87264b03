#include "ui/shell/files/save_flow.h"

#include "proto/document/file/origin.h"
#include "ui/common/dialogs.h"
#include "ui/common/log.h"
#include "ui/shell/files/recent_files.h"
#include "ui/tree/document_tree.h"

#include <QApplication>
#include <QFileInfo>
#include <QTimer>

namespace pg {

SaveFlow::SaveFlow(Workspace& workspace) : m_workspace(workspace) {
    connect(&workspace, &Workspace::sessionAdded, this, [this](DocumentSession* session) {
        m_slots.try_emplace(session);
        // Queued, since the signal comes from the middle of an edit.
        connect(
            session, &DocumentSession::stateChanged, session, [this, session] { resume(*session); },
            Qt::QueuedConnection);
        connect(session, &DocumentSession::editFailed, this, [this, session] { stopWaiting(*session); });
    });
    connect(&workspace, &Workspace::sessionClosing, this,
            [this](DocumentSession* session) { m_slots.erase(session); });
}

bool SaveFlow::isSaving(const DocumentSession& session) const {
    const auto slot = m_slots.find(&session);
    return slot != m_slots.end() && slot->second.job.isRunning();
}

bool SaveFlow::finishTyping(const DocumentSession& session) {
    return m_workspace.current() != &session || m_workspace.tree()->finishEditing();
}

bool SaveFlow::waitsForWork(DocumentSession& session, const Then& retry) {
    if (!session.isEditing() && !isSaving(session))
        return false;
    m_slots.at(&session).waiting.push_back(retry);
    m_workspace.showStatus(tr("Waiting for the work in progress…"));
    return true;
}

/// Whoever asked to save or close during an edit counted on that edit.
void SaveFlow::stopWaiting(const DocumentSession& session) {
    const auto slot = m_slots.find(&session);
    if (slot != m_slots.end() && !std::exchange(slot->second.waiting, {}).empty())
        m_workspace.showStatus(tr("Not saved or closed, since the edit was not made"));
}

void SaveFlow::resume(DocumentSession& session) {
    if (!m_slots.contains(&session) || session.isEditing() || isSaving(session))
        return;
    for (const Then& retry : std::exchange(m_slots.at(&session).waiting, {})) {
        if (m_slots.contains(&session))
            retry();
    }
}

void SaveFlow::save(DocumentSession& session, const Then& then) {
    if (session.path().isEmpty())
        saveAs(session, then);
    else if (finishTyping(session) && !waitsForWork(session, [this, &session, then] { save(session, then); }))
        start(session, {{session.path(), session.document().format}, then});
}

void SaveFlow::saveAs(DocumentSession& session, const Then& then) {
    if (!finishTyping(session))
        return;
    const Format format = session.document().format;
    const QString suggestion =
        session.path().isEmpty() ? session.title() + suffixFor(format) : session.path();
    if (const auto target = askSaveTarget(m_workspace.window(), tr("Save As"), suggestion, format))
        start(session, {*target, then});
}

void SaveFlow::start(DocumentSession& session, const Attempt& attempt) {
    if (!m_slots.contains(&session) ||
        waitsForWork(session, [this, &session, attempt] { start(session, attempt); }))
        return;
    SaveRequest request = SaveRequest::of(session.document());
    request.format = attempt.target.format;
    request.allowLoss = attempt.allowLoss;
    request.allowReformat = attempt.allowReformat;
    request.overwriteOutsideChanges = attempt.overwriteOutsideChanges;
    request.stopAtParserLimits = !attempt.allowParserLimits;
    const QString& path = attempt.target.path;
    const bool isRetry = attempt.allowLoss || attempt.allowParserLimits || attempt.allowReformat ||
                         attempt.overwriteOutsideChanges;
    if (!isRetry &&
        !std::ranges::all_of(m_hooks, [&](const auto& hook) { return hook(session, request, path); }))
        return;
    session.notices().dismiss("save");
    m_slots.at(&session).job.start(
        tr("Saving %1").arg(QFileInfo(path).fileName()),
        [request, path](Progress& progress) { return saveFile(request, path, progress); },
        [this, &session, attempt, request](Result<std::shared_ptr<const Origin>> origin) {
            if (origin)
                succeed(session, attempt, request, std::move(*origin));
            else
                fail(session, attempt, origin.error());
            resume(session);
        });
}

void SaveFlow::succeed(DocumentSession& session, const Attempt& attempt, const SaveRequest& request,
                       std::shared_ptr<const Origin> origin) {
    const QString& path = attempt.target.path;
    logInfo(QStringLiteral("Saved %1 (%2)").arg(path, request.format.describe()));
    if (request.format.encoding == Encoding::Text && request.root.hasElements() &&
        request.root.count() != 1) {
        session.notices().post(
            {Notice::Level::Info,
             tr("%1 was written for reading. Text format cannot be opened as a stream again, "
                "so this tab stays with its own file.")
                 .arg(QFileInfo(path).fileName()),
             {},
             {}});
        return;
    }
    const bool isConverted = request.format.encoding != session.document().format.encoding;
    session.markSaved(path, request.format, std::move(origin), request.root.snapshot());
    noteRecentFile(path);
    m_workspace.showStatus(tr("Saved %1").arg(session.title()));
    Q_EMIT m_workspace.saved(&session);
    if (attempt.then)
        attempt.then();
    else if (isConverted && !attempt.allowLoss) // After a loss, only the tab still has what was left out.
        moveToConvertedFile(session);
}

void SaveFlow::moveToConvertedFile(DocumentSession& session) {
    m_slots.at(&session).job.start(
        tr("Opening %1").arg(session.title()),
        [document = session.document()](Progress& progress) -> Result<Document> {
            Result<Document> converted = reopen(document, progress);
            // With the top level known, the user's place is found at once.
            return converted && !converted->root().scanned(progress) ? Error::cancelled() : converted;
        },
        [this, &session, meaning = session.interpretation()](Result<Document> converted) {
            const bool isUntouched = !session.isModified() && !session.isEditing() && !session.hasDraft() &&
                                     session.interpretation() == meaning;
            if (converted && isUntouched && converted->interpretation->type == meaning->type) {
                const std::string place = session.current().path();
                session.replaceDocument(*std::move(converted));
                if (constexpr std::string_view record = "[0].";
                    place.starts_with(record) && session.root().hasFields())
                    session.revealPath(place.substr(record.size()), DocumentSession::Visit::Follow);
            }
            resume(session);
        });
}

bool SaveFlow::askToGoOn(const DocumentSession& session, Attempt& attempt, const Error& loss) {
    const Origin* origin = session.document().origin.get();
    // Agreeing to a new layout is no agreement to lose values, which gets a question of its own.
    if (origin && origin->hasOwnJsonLayout && !origin->unreadPart &&
        attempt.target.format.encoding == Encoding::Json && !std::exchange(attempt.allowReformat, true)) {
        return askChoice(m_workspace.window(), tr("Reformat %1?").arg(session.title()), loss.message,
                         {tr("Reformat and Save")})
            .has_value();
    }
    attempt.allowLoss = true;
    return confirmLoss(m_workspace.window(), attempt.target.path, loss);
}

void SaveFlow::fail(DocumentSession& session, Attempt attempt, const Error& error) {
    // Whatever waited for this save, such as closing, must not go ahead without it.
    m_slots.at(&session).waiting.clear();
    if (error.kind == Error::Kind::Cancelled)
        return;
    if (error.kind == Error::Kind::Loss && !attempt.allowLoss) {
        if (askToGoOn(session, attempt, error))
            start(session, attempt);
        return;
    }
    if (error.kind == Error::Kind::Limit && !std::exchange(attempt.allowParserLimits, true)) {
        const QString question = tr("Other programs may not be able to read %1.").arg(session.title());
        if (askChoice(m_workspace.window(), question, error.message, {tr("Save Anyway")}))
            start(session, attempt);
        return;
    }
    logInfo(QStringLiteral("Could not save %1").arg(attempt.target.path));
    attempt.then = {};
    std::vector<Notice::Button> buttons{{tr("Save As…"), [this, &session] { saveAs(session); }}};
    if (error.kind == Error::Kind::Refused && !std::exchange(attempt.overwriteOutsideChanges, true))
        buttons.push_back({tr("Overwrite"), [this, &session, attempt] { start(session, attempt); }});
    m_workspace.setCurrent(&session);
    session.notices().post(
        {Notice::Level::Error, tr("Not saved. %1").arg(error.describe()), std::move(buttons), "save"});
}

bool SaveFlow::mayClose(const std::vector<DocumentSession*>& sessions, const Then& retry) {
    if (!std::exchange(m_isRetryingToClose, false)) {
        for (auto& [session, slot] : m_slots)
            slot.givenUp.reset();
    }
    const Then goOn = [this, retry] { retryClosing(retry); };
    const auto passesHooks = [&](DocumentSession* session) {
        return std::ranges::all_of(m_closeHooks, [&](const auto& hook) { return hook(*session); });
    };
    return std::ranges::all_of(sessions,
                               [&](DocumentSession* session) { return mayClose(*session, goOn); }) &&
           std::ranges::all_of(sessions, passesHooks);
}

void SaveFlow::retryClosing(const Then& retry) {
    if (QApplication::activeModalWidget() || QApplication::activePopupWidget()) {
        QTimer::singleShot(50, this, [this, retry] { retryClosing(retry); });
        return;
    }
    m_isRetryingToClose = true;
    retry();
    m_isRetryingToClose = false;
}

bool SaveFlow::mayClose(DocumentSession& session, const Then& retry) {
    if (!finishTyping(session) || waitsForWork(session, retry))
        return false;
    std::optional<Rope>& givenUp = m_slots.at(&session).givenUp;
    if ((!session.isModified() && !session.hasDraft()) ||
        (givenUp && givenUp->isSameAs(session.root().snapshot().bytes())))
        return true;
    m_workspace.setCurrent(&session);
    const std::optional<int> choice =
        askChoice(m_workspace.window(), tr("Save the changes to %1?").arg(session.title()),
                  tr("They will be lost if you close it without saving."), {tr("Save"), tr("Don't Save")});
    if (choice == 0)
        save(session, retry);
    if (choice == 1)
        givenUp = session.root().snapshot().bytes();
    return choice == 1;
}

} // namespace pg
