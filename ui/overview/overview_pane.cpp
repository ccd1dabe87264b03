#include "ui/overview/overview_pane.h"

#include "proto/query/table/table.h"
#include "ui/common/look.h"
#include "ui/events/series_view.h"
#include "ui/links/go_to_link.h"
#include "ui/links/link_tree.h"
#include "ui/table/table_pane.h"
#include "ui/tensor/tensor_panel.h"

#include <QLabel>
#include <QMenu>
#include <QSplitter>
#include <QStackedLayout>

namespace pg {

OverviewPane::OverviewPane(Workspace& workspace)
    : m_workspace(workspace), m_pages(new QStackedLayout(this)), m_hint(hintLabel({})),
      m_model(new QSplitter(Qt::Vertical)), m_items(new LinkTree), m_weight(new TensorPanel(workspace)),
      m_log(new SeriesView) {
    m_items->setObjectName("overview");
    m_items->setAccessibleName(tr("Model overview"));
    m_weight->setContentsMargins(10, 8, 10, 8);
    m_model->addWidget(m_items);
    m_model->addWidget(m_weight);
    m_model->setChildrenCollapsible(false);
    m_pages->addWidget(m_hint);
    m_pages->addWidget(m_model);
    m_pages->addWidget(m_log);
    m_items->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_items, &LinkTree::chosen, this, &OverviewPane::choose);
    // Commands act on the tree's row, so that keeps up with the highlight.
    connect(m_items, &LinkTree::steppedOn, this, [this](const Link& link) {
        if (m_session)
            m_session->revealPath(link.path.empty() ? "." : link.path, DocumentSession::Visit::Follow);
    });
    connect(m_items, &QWidget::customContextMenuRequested, this, &OverviewPane::showMenu);
}

void OverviewPane::showMenu(const QPoint& at) {
    const Link link = m_items->currentLink();
    if (!m_session || link.path.empty())
        return;
    m_session->reveal(Place{link.path}, DocumentSession::Visit::Jump, [this, at] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        m_workspace.updateActions();
        for (const char* id : {"edit.renameKey", "links.follow", "links.references"}) {
            if (QAction* action = m_workspace.action(id); action->isEnabled())
                menu->addAction(action);
        }
        menu->addAction(glyphIcon(Glyph::Copy), tr("Copy &Path"), m_workspace.action("edit.copyAs.path"),
                        &QAction::trigger);
        menu->popup(m_items->viewport()->mapToGlobal(at));
    });
}

void OverviewPane::showHint(const QString& text) {
    m_hint->setText(text);
    m_pages->setCurrentWidget(m_hint);
    setFocusProxy(nullptr);
}

void OverviewPane::refresh(DocumentSession* session, Changes changes) {
    if (!changes.content)
        return;
    m_session = session;
    m_reading.abandon();
    if (changes.session) {
        m_opening.abandon();
        m_weight->hide();
        m_weight->showTensor(TensorPtr(), {});
        m_log->clear();
        m_items->setItems({});
        showHint(tr("Reading the model…"));
    }
    if (session && hasOverview(session->root())) {
        loadModel(*session);
    } else if (session && seriesLensOf(session->root())) {
        m_log->load(*session);
        m_pages->setCurrentWidget(m_log);
        setFocusProxy(m_log);
    } else {
        showHint(tr(
            "A model's signatures, operations and weights are listed here, and a training log is plotted."));
    }
}

void OverviewPane::loadModel(DocumentSession& session) {
    m_reading.start(
        tr("Reading the model"),
        [root = session.document().root(), file = session.path()](Progress& progress) {
            return overviewOf(root, file, progress);
        },
        [this](Result<std::vector<OverviewItem>> items) {
            if (!items)
                return showHint(items.error().message);
            m_pages->setCurrentWidget(m_model);
            m_items->setItems(std::move(*items));
            setFocusProxy(m_items);
        });
}

void OverviewPane::choose(const OverviewItem& item) {
    m_opening.abandon();
    if (!item.openTensor) {
        m_weight->hide();
        if (const Node list = m_session ? operationsOf(m_session->root()).list : Node();
            list && !item.operationsTest.empty())
            showInTable(m_workspace, *m_session, {list.path(), true, item.operationsTest});
        else if (m_session)
            goToLink(m_workspace, *m_session, item.link);
        return;
    }
    if (m_session)
        m_session->revealPath(item.link.path, DocumentSession::Visit::Follow);
    m_opening.start(
        tr("Reading the tensor"), [open = item.openTensor](Progress&) { return open(); },
        [this, name = item.link.label](const Result<TensorPtr>& tensor) {
            m_weight->showTensor(tensor, name);
            if (m_weight->isHidden()) {
                m_weight->show();
                m_model->setSizes({2 * height(), 3 * height()});
                m_items->scrollTo(m_items->currentIndex());
            }
        });
}

} // namespace pg
