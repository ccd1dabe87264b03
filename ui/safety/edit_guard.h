#pragma once

#include "proto/document/recovery/edit_keeper.h"
#include "ui/common/job.h"

namespace pg {

class DocumentSession;

/// From a document's first edit on, journals it and takes it off the file that it was mapped from.
/// A child of its session.
class EditGuard : public QObject {
    Q_OBJECT

public:
    explicit EditGuard(DocumentSession& session);
    ~EditGuard() override;

    static EditGuard& of(DocumentSession& session);

    EditKeeper& keeper() { return *m_keeper; }

    /// While the file is missing, the journal has to hold the content as well.
    void setFileMissing(bool isMissing);

private:
    void follow();
    void leaveMappedFile();
    void reportJournalFailure(const Error& error);

    DocumentSession& m_session;
    std::unique_ptr<EditKeeper> m_keeper;
    bool m_isFollowing = false;
    bool m_isFileMissing = false;
    Job m_copyJob;
};

} // namespace pg
