#include "ui/links/link_view.h"

#include "proto/document/summary.h"
#include "ui/common/toned_label.h"
#include "ui/links/diagram.h"
#include "ui/links/go_to_link.h"
#include "ui/session/document_session.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace pg {
namespace {

Result<Neighbourhood> surroundingsOf(const Node& glanced, const QString& file, Progress& progress) {
    const Node node = withFullEffort(glanced, progress);
    if (!node)
        return Error::cancelled();
    if (isGraphNode(node))
        return neighbourhoodOf(node, progress);
    const Result<Link> target = follow(node, file, progress);
    PG_TRY(target);
    return Neighbourhood{{summarize(node), QString::fromStdString(node.name()), node.path()}, {}, {*target}};
}

} // namespace

LinkView::LinkView(Workspace& workspace) : m_diagram(new Diagram), m_failure(new TonedLabel(Tone::Warning)) {
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(m_diagram);
    m_failure->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_failure);
    layout->addWidget(scroller, 1);
    setFocusProxy(scroller);
    connect(m_diagram, &Diagram::chosen, this, [this, &workspace](const Link& link) {
        if (m_session && !m_job.isRunning())
            goToLink(workspace, *m_session, link);
    });
}

void LinkView::showNode(DocumentSession& session, const Node& node) {
    m_session = &session;
    m_job.start(
        tr("Finding links"),
        [node, file = session.path()](Progress& progress) { return surroundingsOf(node, file, progress); },
        [this](const Result<Neighbourhood>& around) {
            m_failure->setText(around ? QString() : around.error().message);
            m_failure->setVisible(!around);
            if (around)
                m_diagram->setNeighbourhood(*around);
            else
                m_diagram->clear();
        });
}

} // namespace pg
