#pragma once

#include "proto/document/recovery/recover.h"
#include "ui/common/job.h"

#include <map>

namespace pg {

class DocumentSession;
class Workspace;

/// Offers back the edits that a crash left. An offer that is only dismissed comes again at the next start.
class RecoveryOffers : public QObject {
    Q_OBJECT

public:
    explicit RecoveryOffers(Workspace& workspace);

private:
    void offer(const AbandonedJournal& journal, const QString& problem = {});
    void startRecovering(const AbandonedJournal& journal);
    DocumentSession& show(Document document, const QString& title);

    Workspace& m_workspace;
    Job m_search;
    std::map<QString, Job> m_recoveries;
};

} // namespace pg
