#include "ui/shell/chrome/pane_area.h"

#include "ui/common/look.h"
#include "ui/session/document_session.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace pg {

PaneArea::PaneArea(const QString& name, bool isClosable, QWidget* parent)
    : QWidget(parent), m_tabs(new QTabBar), m_stack(new QStackedWidget) {
    m_tabs->setAccessibleName(name);
    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    m_tabs->setFocusPolicy(Qt::TabFocus);
    m_stack->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_stack->setMinimumSize(120, 60);

    auto* strip = new QHBoxLayout;
    strip->setContentsMargins(0, 0, 4, 0);
    strip->addWidget(m_tabs, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(strip);
    column->addWidget(m_stack, 1);

    if (isClosable) {
        m_closeButton = new QToolButton;
        m_closeButton->setIcon(glyphIcon(Glyph::Close));
        m_closeButton->setAutoRaise(true);
        m_closeButton->setToolTip(tr("Hide the panel"));
        m_closeButton->setAccessibleName(m_closeButton->toolTip());
        strip->addWidget(m_closeButton);
        connect(m_closeButton, &QToolButton::clicked, this, [this] { setOpen(false); });
        connect(m_tabs, &QTabBar::tabBarClicked, this,
                [this](int tab) { setOpen(!m_isOpen || (tab >= 0 && tab != m_tabs->currentIndex())); });
        setOpen(false);
    }
    connect(m_tabs, &QTabBar::currentChanged, this, &PaneArea::refreshSoon);
    connect(m_tabs, &QTabBar::currentChanged, this, &PaneArea::arrangementChanged);
    m_refreshTimer.setSingleShot(true);
    connect(&m_refreshTimer, &QTimer::timeout, this, [this] {
        if (m_stack->isVisible())
            refreshCurrent();
    });
}

void PaneArea::add(PaneSpec spec) {
    const auto after =
        std::ranges::upper_bound(m_pages, spec.order, {}, [](const Page& page) { return page.spec.order; });
    const auto position = static_cast<int>(after - m_pages.begin());
    m_tabs->insertTab(position, m_pages.insert(after, {std::move(spec)})->spec.title);
    m_tabs->updateGeometry(); // While hidden, Qt 6.4 would keep the height of no tabs.
    if (!m_isStarted)
        m_tabs->setCurrentIndex(0);
}

int PaneArea::positionOf(const QString& id) const {
    const auto found = std::ranges::find(m_pages, id, [](const Page& page) { return page.spec.id; });
    return found == m_pages.end() ? -1 : static_cast<int>(found - m_pages.begin());
}

QString PaneArea::currentId() const {
    return (m_isOpen || !m_closeButton) && !m_pages.empty() ? m_pages.at(m_tabs->currentIndex()).spec.id
                                                            : QString();
}

bool PaneArea::showsWidePane() const {
    return m_tabs->currentIndex() >= 0 && m_pages.at(m_tabs->currentIndex()).spec.isWide;
}

void PaneArea::select(const QString& id) {
    const int position = positionOf(id);
    if (position >= 0)
        m_tabs->setCurrentIndex(position);
    if (m_closeButton)
        setOpen(position >= 0);
}

Pane* PaneArea::showPane(const QString& id) {
    if (positionOf(id) < 0)
        return nullptr;
    select(id);
    setOpen(true);
    return refreshCurrent();
}

void PaneArea::setBadge(const QString& id, const QString& badge) {
    if (const int position = positionOf(id); position >= 0) {
        const QString& title = m_pages.at(position).spec.title;
        m_tabs->setTabText(position, badge.isEmpty() ? title : title + " (" + badge + ')');
    }
}

void PaneArea::setOpen(bool isOpen) {
    if (std::exchange(m_isOpen, isOpen) == isOpen)
        return;
    if (!isOpen && isAncestorOf(window()->focusWidget()))
        Q_EMIT left();
    if (m_closeButton) {
        m_stack->setVisible(isOpen);
        m_closeButton->setVisible(isOpen);
        m_tabs->setProperty("isIdle", !isOpen); // The style marks no tab as current.
        m_tabs->update();
    } else {
        setVisible(isOpen);
    }
    refreshSoon();
    Q_EMIT arrangementChanged();
}

void PaneArea::start() {
    m_isStarted = true;
    refreshSoon();
}

void PaneArea::notify(DocumentSession* session, Pane::Changes changes) {
    m_session = session;
    for (Page& page : m_pages) {
        page.pending.session |= changes.session;
        page.pending.content |= changes.session || changes.content;
        page.pending.current = true;
    }
    refreshSoon();
}

void PaneArea::forget(const DocumentSession& session) {
    for (Page& page : m_pages) {
        if (page.shown == &session && !page.pane->isVisible()) {
            page.shown = nullptr;
            page.pane->refresh(nullptr, page.pending = {true, true, true});
        }
    }
}

void PaneArea::showEvent(QShowEvent*) {
    refreshSoon();
}

void PaneArea::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        Q_EMIT left();
    else
        QWidget::keyPressEvent(event);
}

void PaneArea::refreshSoon() {
    if (m_isStarted)
        m_refreshTimer.start(0);
}

Pane* PaneArea::refreshCurrent() {
    if (m_pages.empty())
        return nullptr;
    Page& page = m_pages.at(m_tabs->currentIndex());
    if (!page.pane) {
        page.pane = page.spec.create();
        if (page.pane->accessibleName().isEmpty())
            page.pane->setAccessibleName(page.spec.title);
        m_stack->addWidget(page.pane);
    }
    m_stack->setCurrentWidget(page.pane);
    page.shown = m_session;
    if (page.pending.current)
        page.pane->refresh(m_session, std::exchange(page.pending, {}));
    return page.pane;
}

} // namespace pg
