#include "ui/links/references_pane.h"

#include "proto/document/lens/links.h"
#include "proto/document/summary.h"
#include "ui/common/look.h"
#include "ui/links/go_to_link.h"
#include "ui/links/link_tree.h"

#include <QBoxLayout>
#include <QLabel>

namespace pg {
namespace {

struct FoundReferences {
    QString heading;
    std::vector<OverviewItem> items;
};

FoundReferences referencesAt(const Place& place, const Node& root, Progress& progress) {
    const Node node = place.find(root);
    const Result<std::vector<Link>> links = findReferences(node, progress);
    if (!links)
        return {links.error().message};
    FoundReferences found{(links->size() == 1 ? ReferencesPane::tr("%1 reference to %2")
                                              : ReferencesPane::tr("%1 references to %2"))
                              .arg(formatCount(std::ssize(*links)), summarize(node))};
    for (const Link& link : *links)
        found.items.push_back({{link.label, QString::fromStdString(link.path), link.path, link.file}});
    return found;
}

} // namespace

ReferencesPane::ReferencesPane(Workspace& workspace) : m_heading(plainLabel()), m_list(new LinkTree) {
    m_heading->setObjectName("referencesHeading");
    m_heading->setContentsMargins(10, 4, 10, 0);
    m_heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_list->setObjectName("references");
    m_list->setAccessibleName(tr("References"));
    m_list->setRootIsDecorated(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_heading);
    layout->addWidget(m_list, 1);
    setFocusProxy(m_list);
    connect(m_list, &LinkTree::chosen, this, [this, &workspace](const OverviewItem& item) {
        if (m_session)
            goToLink(workspace, *m_session, item.link);
    });
}

void ReferencesPane::findFor(DocumentSession& session, const Node& node) {
    m_session = &session;
    m_subject = Place::of(node);
    search();
}

void ReferencesPane::refresh(DocumentSession* session, Changes changes) {
    if (!session || session != m_session)
        showHint();
    else if (changes.content)
        search();
}

void ReferencesPane::showHint() {
    m_job.abandon();
    m_session = nullptr;
    m_heading->setText(tr("Select a node or a name in a model, and choose Go > Find References."));
    m_list->setItems({});
}

void ReferencesPane::search() {
    m_heading->setText(tr("Searching…"));
    m_job.start(
        tr("Finding references"),
        [place = m_subject, root = m_session->document().root()](Progress& progress) {
            return referencesAt(place, root, progress);
        },
        [this](FoundReferences found) {
            m_heading->setText(found.heading);
            m_list->setItems(std::move(found.items));
        });
}

} // namespace pg
