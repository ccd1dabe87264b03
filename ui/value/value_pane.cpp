#include "ui/value/value_pane.h"

#include "ui/schemaless/reading_bar.h"
#include "ui/value/bytes_view.h"
#include "ui/value/command_strip.h"
#include "ui/value/outline_view.h"
#include "ui/value/scalar_view.h"
#include "ui/value/value_header.h"

#include <QBoxLayout>
#include <QLabel>
#include <QStackedWidget>
#include <QTabBar>

namespace pg {

ValuePane::ValuePane(Workspace& workspace)
    : m_workspace(workspace), m_header(new ValueHeader), m_commands(new CommandStrip(workspace)),
      m_readings(new ReadingBar(workspace)), m_viewerTabs(new QTabBar), m_pages(new QStackedWidget),
      m_hint(hintLabel(tr("Select a row to see and edit its value here."))) {
    m_viewerTabs->setObjectName("valueViewers");
    m_viewerTabs->setAccessibleName(tr("Ways to show the value"));
    m_viewerTabs->setExpanding(false);
    m_viewerTabs->setDocumentMode(true);
    m_pages->addWidget(m_hint);
    // No viewer may widen the pane at the tree's expense.
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 8, 10, 8);
    layout->addWidget(m_header);
    layout->addWidget(m_readings);
    layout->addWidget(m_viewerTabs);
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_commands);

    connect(&workspace, &Workspace::sessionClosing, this, &ValuePane::dropViews);
    connect(m_viewerTabs, &QTabBar::currentChanged, this, [this](int index) {
        m_choices[m_viewerTabs->tabText(0)] = m_viewerTabs->tabText(index);
        showOffer(index);
    });
}

void ValuePane::refresh(DocumentSession* session, Changes) {
    m_session = session;
    m_header->showNode(session);
    m_commands->showNode(session);
    m_readings->showNode(session);
    findOffers();

    const QSignalBlocker quiet(m_viewerTabs);
    while (m_viewerTabs->count() > 0)
        m_viewerTabs->removeTab(0);
    for (const Offer& offer : m_offers) {
        const QString& title = m_workspace.valueViewers()[offer.viewer].title;
        if (const int tab = m_viewerTabs->addTab(title); title == m_choices[m_viewerTabs->tabText(0)])
            m_viewerTabs->setCurrentIndex(tab);
    }
    m_viewerTabs->setVisible(m_offers.size() > 1);
    showOffer(m_viewerTabs->currentIndex());
}

/// Any view may still hold a node of the tab, and with it the whole file.
void ValuePane::dropViews(const DocumentSession* closing) {
    if (closing == m_session)
        m_pages->setCurrentWidget(m_hint);
    for (auto& [viewer, view] : m_views) {
        if (view && view != m_pages->currentWidget())
            std::exchange(view, nullptr)->deleteLater();
    }
}

// A row may stand for the one thing inside it, and a viewer may want either.
void ValuePane::findOffers() {
    m_offers.clear();
    if (!m_session)
        return;
    const Node value = m_session->currentValue();
    const std::vector<ValueViewer>& viewers = m_workspace.valueViewers();
    for (std::size_t i = 0; i < viewers.size(); ++i) {
        if (viewers[i].accepts(value))
            m_offers.push_back({i, value});
        else if (viewers[i].rank > 0 && viewers[i].accepts(m_session->current()))
            m_offers.push_back({i, m_session->current()});
    }
}

void ValuePane::showOffer(int index) {
    if (index < 0 || !m_session) {
        setFocusProxy(nullptr);
        return m_pages->setCurrentWidget(m_hint);
    }
    const Offer& offer = m_offers[index];
    ValueView*& view = m_views[offer.viewer];
    if (!view) {
        view = m_workspace.valueViewers()[offer.viewer].create();
        m_pages->addWidget(view);
    }
    view->showNode(*m_session, offer.node);
    m_pages->setCurrentWidget(view);
    setFocusProxy(view);
}

void installValuePane(Workspace& workspace) {
    workspace.addPane({.id = "value", .title = QObject::tr("Value"), .order = 10, .create = [&workspace] {
                           return new ValuePane(workspace);
                       }});
    workspace.addValueViewer(
        {QObject::tr("Contents"), 0, OutlineView::accepts, [] { return new OutlineView; }});
    workspace.addValueViewer({QObject::tr("Value"), 0, ScalarView::accepts, [] { return new ScalarView; }});
    workspace.addValueViewer(
        {QObject::tr("Plain"), -1, BytesView::accepts, [&workspace] { return new BytesView(workspace); }});
}

} // namespace pg
