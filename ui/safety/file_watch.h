#pragma once

#include "proto/document/file/origin.h"
#include "proto/document/recovery/recover.h"
#include "ui/common/job.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace pg {

class DocumentSession;
class Workspace;

/// Notices when another program changes a document's file. An unedited document is reloaded; for an edited
/// one the user chooses. It polls, since notifications miss network drives and files that are replaced. A
/// child of its session.
class FileWatch : public QObject {
    Q_OBJECT

public:
    FileWatch(Workspace& workspace, DocumentSession& session);

    /// For File > Reload.
    void askToReload();

private:
    enum class Edits : std::uint8_t { Keep, Discard };

    void poll();
    bool isGoodMoment() const;
    void respondTo(OutsideChange change);
    void offerReload();
    void reload(Edits edits);
    void finishReload(const Rope& replaced, Result<Restored> restored);

    Workspace& m_workspace;
    DocumentSession& m_session;
    QTimer m_timer;
    Job m_job;

    std::shared_ptr<const Origin> m_origin;
    std::optional<FileIdentity> m_dealtWith;
    std::optional<FileIdentity> m_lastSeen;
    int m_pollsInFlux = 0;
    QDeadlineTimer m_rest;
};

} // namespace pg
