#pragma once

#include "ui/common/job.h"
#include "ui/shell/pane.h"

#include <QPointer>

namespace pg {

class Diagram;
class TonedLabel;
class Workspace;

/// In the Value pane: a graph's node among its neighbours, or a name with what it leads to.
class LinkView final : public ValueView {
    Q_OBJECT

public:
    explicit LinkView(Workspace& workspace);

    void showNode(DocumentSession& session, const Node& node) override;

private:
    Diagram* m_diagram;
    TonedLabel* m_failure;
    QPointer<DocumentSession> m_session;
    Job m_job;
};

} // namespace pg
