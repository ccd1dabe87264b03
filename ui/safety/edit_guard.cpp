#include "ui/safety/edit_guard.h"

#include "proto/io/file_source.h"
#include "ui/session/document_session.h"

#include <QPointer>

namespace pg {

EditGuard::EditGuard(DocumentSession& session)
    : QObject(&session), m_session(session),
      m_keeper(std::make_unique<EditKeeper>(
          defaultJournalFolder(),
          [self = QPointer(this), post = JobBoard::instance().poster()](const Error& error) {
              post([self, error] {
                  if (self)
                      self->reportJournalFailure(error);
              });
          })) {
    connect(&session, &DocumentSession::stateChanged, this, &EditGuard::follow);
    connect(&session, &DocumentSession::contentChanged, this, &EditGuard::leaveMappedFile);
    follow();
    leaveMappedFile();
}

/// The keeper waits for the disk as it goes, and may be in the middle of writing a million changes.
EditGuard::~EditGuard() {
    releaseInBackground(std::move(m_keeper));
}

EditGuard& EditGuard::of(DocumentSession& session) {
    return *session.findChild<EditGuard*>();
}

void EditGuard::setFileMissing(bool isMissing) {
    m_isFileMissing = isMissing;
    follow();
}

void EditGuard::follow() {
    const Document& document = m_session.document();
    const bool hasFile = !document.path.isEmpty() && !m_isFileMissing;
    m_isFollowing = m_isFollowing || !hasFile || document.history.isModified();
    if (m_isFollowing)
        m_keeper->follow(document, m_session.title(), hasFile);
}

void EditGuard::leaveMappedFile() {
    const History& history = m_session.document().history;
    if (!history.isModified() || m_copyJob.isRunning())
        return;
    m_copyJob.start(
        tr("Making a working copy"),
        [saved = history.saved().bytes(), edited = history.current().bytes()](Progress& progress) -> Status {
            const Status copied = makePrivate(saved, progress);
            // A file that has changed already is the file watch's to report.
            if (!saved.verify())
                return {};
            return copied ? makePrivate(edited, progress) : copied;
        },
        [this](const Status& copied) {
            if (copied || copied.error().kind == Error::Kind::Cancelled)
                return m_session.notices().dismiss("workingCopy");
            m_session.notices().post({Notice::Level::Warning,
                                      tr("Save soon: these edits depend on the file staying as it is. %1")
                                          .arg(copied.error().message),
                                      {},
                                      "workingCopy"});
        });
}

void EditGuard::reportJournalFailure(const Error& error) {
    m_session.notices().post(
        {Notice::Level::Warning,
         tr("Save soon: the latest changes could not be recovered after a crash. %1").arg(error.message),
         {},
         "journal"});
}

} // namespace pg
