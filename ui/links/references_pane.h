#pragma once

#include "ui/session/document_session.h"
#include "ui/shell/pane.h"

#include <QPointer>

class QLabel;

namespace pg {

class LinkTree;
class Workspace;

/// What refers to a node. The list follows the document's edits.
class ReferencesPane final : public Pane {
    Q_OBJECT

public:
    explicit ReferencesPane(Workspace& workspace);

    void findFor(DocumentSession& session, const Node& node);
    void refresh(DocumentSession* session, Changes changes) override;

private:
    void search();
    void showHint();

    QLabel* m_heading;
    LinkTree* m_list;
    QPointer<DocumentSession> m_session;
    Place m_subject;
    Job m_job;
};

} // namespace pg
