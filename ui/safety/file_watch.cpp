#include "ui/safety/file_watch.h"

#include "ui/common/dialogs.h"
#include "ui/safety/conflicts.h"
#include "ui/safety/edit_guard.h"
#include "ui/shell/workspace.h"
#include "ui/value/draft_view.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QElapsedTimer>

namespace pg {
namespace {

constexpr int pollIntervalInMs = 250;

/// A file that is being rewritten is left to settle, but a log never does.
constexpr int mostPollsInFlux = 8;

constexpr const char* outsideChangeKey = "outsideChange";

/// Asks the window, since the application has no focus while the user is in the program that writes the file.
bool isTypingAValue(const QWidget& window) {
    const QWidget* focus = window.focusWidget();
    for (const QWidget* outer = focus ? focus->parentWidget() : nullptr; outer;
         outer = outer->parentWidget()) {
        if (qobject_cast<const QAbstractItemView*>(outer))
            return true;
        if (const auto* view = qobject_cast<const DraftView*>(outer))
            return view->hasDraft();
    }
    return false;
}

} // namespace

FileWatch::FileWatch(Workspace& workspace, DocumentSession& session)
    : QObject(&session), m_workspace(workspace), m_session(session) {
    connect(&m_timer, &QTimer::timeout, this, &FileWatch::poll);
    m_timer.start(pollIntervalInMs);
}

void FileWatch::poll() {
    const std::shared_ptr<const Origin>& origin = m_session.document().origin;
    if (!origin || !origin->identity || !isGoodMoment())
        return;
    if (std::exchange(m_origin, origin) != origin) {
        m_dealtWith = origin->identity;
        respondTo(OutsideChange::None);
    }
    const std::optional<FileIdentity> now = os::identityOf(origin->path);
    const bool hasSettled = std::exchange(m_lastSeen, now) == now;
    if (now == m_dealtWith || (!hasSettled && ++m_pollsInFlux < mostPollsInFlux))
        return;
    m_pollsInFlux = 0;
    m_dealtWith = now;
    m_job.start(
        {}, [origin](Progress&) { return inspectFile(*origin); },
        [this](OutsideChange change) {
            if (m_origin == m_session.document().origin && !m_workspace.isSaving(m_session))
                respondTo(change);
        });
}

bool FileWatch::isGoodMoment() const {
    return !m_job.isRunning() && m_rest.hasExpired() && !m_workspace.isSaving(m_session) &&
           !m_session.isEditing() && !QApplication::activeModalWidget() &&
           !QApplication::activePopupWidget() && !isTypingAValue(*m_workspace.window());
}

void FileWatch::respondTo(OutsideChange change) {
    m_session.notices().dismiss(outsideChangeKey);
    EditGuard::of(m_session).setFileMissing(change == OutsideChange::Deleted);
    if (change == OutsideChange::Deleted) {
        m_session.markUnsaved();
        m_session.notices().post(
            {Notice::Level::Warning,
             tr("%1 has been deleted or moved. Its content is still here.").arg(m_session.title()),
             {{tr("Save It Again"), [this] { m_workspace.save(m_session); }}},
             outsideChangeKey});
    } else if (change == OutsideChange::Changed) {
        m_session.document().history.isModified() ? offerReload() : reload(Edits::Discard);
    }
}

void FileWatch::offerReload() {
    m_session.notices().post(
        {Notice::Level::Warning,
         tr("Another program has changed %1, which has unsaved edits here.").arg(m_session.title()),
         {{tr("Reload and Keep My Edits"), [this] { reload(Edits::Keep); }},
          {tr("Discard My Edits"), [this] { reload(Edits::Discard); }},
          {tr("Save As…"), [this] { m_workspace.saveAs(m_session); }}},
         outsideChangeKey});
}

void FileWatch::askToReload() {
    if (!m_session.document().history.isModified())
        return reload(Edits::Discard);
    const std::optional<int> choice =
        askChoice(m_workspace.window(), tr("Reload %1?").arg(m_session.title()),
                  tr("Your unsaved edits can be made again wherever the file still has the old values."),
                  {tr("Keep My Edits"), tr("Discard My Edits")});
    if (choice)
        reload(choice == 0 ? Edits::Keep : Edits::Discard);
}

void FileWatch::reload(Edits edits) {
    const Document& document = m_session.document();
    const auto steps =
        edits == Edits::Keep ? std::optional(EditGuard::of(m_session).keeper().unsavedSteps()) : std::nullopt;
    QElapsedTimer duration;
    duration.start();
    m_job.start(
        tr("Reloading %1").arg(m_session.title()),
        [document, steps](Progress& progress) -> Result<Restored> {
            Result<Restored> restored =
                reloadWithEdits(document, steps ? steps->get() : std::vector<DescribedStep>(), progress);
            // With the top level known, the user's place is found at once.
            return restored && !restored->document.root().scanned(progress) ? Error::cancelled() : restored;
        },
        [this, duration, replaced = document.history.current().bytes()](Result<Restored> restored) {
            m_rest.setRemainingTime(4 * duration.elapsed());
            finishReload(replaced, std::move(restored));
        });
}

void FileWatch::finishReload(const Rope& replaced, Result<Restored> restored) {
    if (!restored) {
        m_session.notices().post(
            {Notice::Level::Warning,
             tr("The file was not reloaded, so this may be out of date. %1").arg(restored.error().describe()),
             {{tr("Reload"), [this] { askToReload(); }}},
             outsideChangeKey});
        return;
    }
    const bool wasEditedMeanwhile = !replaced.isSameAs(m_session.document().history.current().bytes());
    if (wasEditedMeanwhile || m_session.isEditing() || m_workspace.isSaving(m_session))
        return offerReload();
    const SchemaSetPtr schemas = m_session.interpretation()->schemas;
    m_session.notices().dismiss(outsideChangeKey);
    m_session.notices().dismiss("save");
    m_session.replaceDocument(std::move(restored->document));
    if (m_session.interpretation()->schemas != schemas)
        m_session.setSchemas(schemas);
    m_workspace.showStatus(tr("Reloaded %1").arg(m_session.title()));
    showConflicts(m_workspace, m_session, restored->conflicts);
}

} // namespace pg
