#include "ui/shell/window_workspace.h"

#include "ui/common/log.h"
#include "ui/shell/chrome/document_area.h"
#include "ui/shell/chrome/document_tabs.h"
#include "ui/shell/chrome/notice_bar.h"
#include "ui/shell/chrome/pane_area.h"
#include "ui/shell/chrome/status_line.h"
#include "ui/shell/chrome/welcome_page.h"
#include "ui/shell/files/open_tabs.h"
#include "ui/tree/document_tree.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QPointer>
#include <QStackedWidget>

namespace pg {

constexpr std::array paneAreas{PaneSpec::Area::Side, PaneSpec::Area::Bottom};

WindowWorkspace::WindowWorkspace(QMainWindow& window, Launch launch)
    : m_window(window), m_launch(std::move(launch)), m_schemas(m_launch.options.schemas),
      m_actions(*this, *window.menuBar()), m_opener(*this), m_saver(*this), m_pages(new QStackedWidget),
      m_documents(new DocumentArea(*this)), m_status(new StatusLine) {
    auto* noticeBar = new NoticeBar;
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(noticeBar);
    column->addWidget(m_pages, 1);
    noticeBar->setSource(&m_notices);
    QLabel* waiting = hintLabel({}); // Shown while the first file is on its way, and blank if that is quick.
    QTimer::singleShot(250, waiting, [waiting] { waiting->setText(tr("Opening…")); });
    m_pages->addWidget(waiting);
    m_pages->addWidget(m_documents);
    window.setCentralWidget(centre);
    window.setStatusBar(m_status);

    connect(&m_documents->tabs(), &QTabBar::currentChanged, this, &WindowWorkspace::followTabs);
    connect(&m_documents->tabs(), &DocumentTabs::closeWanted, this,
            [this](DocumentSession* session) { close(*session); });
    connect(&m_opener, &OpenFlow::finishedOne, this, &WindowWorkspace::showPage);
}

// Widgets refer to sessions and features, and the state that features keep for a session refers to them.
WindowWorkspace::~WindowWorkspace() {
    m_documents->tabs().disconnect(this);
    for (DocumentSession* session : sessions())
        session->blockSignals(true);
    m_current = nullptr;
    delete m_window.takeCentralWidget();
    qDeleteAll(findChildren<DocumentSession*>(Qt::FindDirectChildrenOnly));
    while (!children().isEmpty())
        delete children().last();
}

QWidget* WindowWorkspace::window() const {
    return &m_window;
}

void WindowWorkspace::start() {
    m_documents->restoreLayout();
    if (m_launch.paths.isEmpty())
        reopenRememberedTabs(*this);
    m_opener.openLaunchPaths();
    showState();
    showPage();
}

void WindowWorkspace::afterStartUp(std::function<void()> run) {
    if (m_hasStarted)
        run();
    else
        m_afterStartUp.push_back(std::move(run));
}

void WindowWorkspace::finishStartUp() {
    if (std::exchange(m_hasStarted, true))
        return;
    m_actions.fillMenus();
    for (const PaneSpec::Area area : paneAreas)
        m_documents->panes(area).start();
    for (const auto& run : std::exchange(m_afterStartUp, {}))
        run();
}

void WindowWorkspace::showPage() {
    if (m_current) {
        m_pages->setCurrentWidget(m_documents);
        // It is built anew each time, with the recent files of the moment.
        if (m_welcome)
            std::exchange(m_welcome, nullptr)->deleteLater();
    } else if (!m_welcome && !m_opener.isBusy()) {
        m_welcome = new WelcomePage(*this);
        m_pages->setCurrentIndex(m_pages->addWidget(m_welcome));
        QTimer::singleShot(0, this, &WindowWorkspace::finishStartUp);
    } else if (!m_welcome) {
        m_pages->setCurrentIndex(0);
    }
}

void WindowWorkspace::showState() {
    m_window.setWindowTitle(m_current ? m_current->title() + QStringLiteral("[*] – Protoglass")
                                      : QStringLiteral("Protoglass"));
    m_window.setWindowModified(m_current && m_current->isModified());
    m_window.setWindowFilePath(m_current ? m_current->path() : QString());
    m_status->describe(m_current);
    m_actions.update();
}

void WindowWorkspace::showStatus(const QString& text) {
    m_status->showMessage(text, 3000);
}

// Tabs

std::vector<DocumentSession*> WindowWorkspace::sessions() const {
    return m_documents->tabs().sessions();
}

void WindowWorkspace::setCurrent(DocumentSession* session) {
    m_documents->tabs().select(session);
}

void WindowWorkspace::followTabs() {
    DocumentSession* session = m_documents->tabs().currentSession();
    if (std::exchange(m_current, session) == session)
        return;
    m_documents->follow(session, {.session = true});
    showState();
    showPage();
    focusTree();
    Q_EMIT currentSessionChanged(session);
}

void WindowWorkspace::openDocument(const QString& path, std::function<void(DocumentSession&)> then) {
    m_opener.openDocument(path, std::move(then));
}

DocumentSession& WindowWorkspace::adopt(Document document, const QString& title) {
    auto* session = new DocumentSession(std::move(document), title, this);
    DocumentTree& tree = m_documents->addTree(*session);
    m_actions.attachTo(tree);
    connect(&tree, &DocumentTree::valuePaneWanted, this, [this] { focusPane("value"); });
    connect(&tree, &DocumentTree::firstPainted, this, [this] {
        logDebug("first paint");
        QTimer::singleShot(0, this, &WindowWorkspace::finishStartUp);
    });
    watch(*session);
    {
        const QSignalBlocker notYetCurrent(m_documents->tabs());
        m_documents->tabs().add(*session);
    }
    Q_EMIT sessionAdded(session);
    setCurrent(session);
    followTabs();
    return *session;
}

void WindowWorkspace::watch(DocumentSession& session) {
    const auto forward = [&](auto signal, std::optional<Pane::Changes> changes) {
        connect(&session, signal, this, [this, &session, changes] {
            if (&session != m_current)
                return;
            if (changes)
                m_documents->follow(m_current, *changes);
            showState();
        });
    };
    forward(&DocumentSession::contentChanged, Pane::Changes{.content = true});
    forward(&DocumentSession::interpretationChanged, Pane::Changes{.content = true});
    forward(&DocumentSession::currentChanged, Pane::Changes{.current = true});
    forward(&DocumentSession::stateChanged, std::nullopt);
}

void WindowWorkspace::discard(DocumentSession& session) {
    DocumentTree* tree = m_documents->treeOf(&session);
    if (!tree)
        return;
    Q_EMIT sessionClosing(&session);
    m_documents->tabs().remove(session);
    followTabs();
    for (const PaneSpec::Area area : paneAreas)
        m_documents->panes(area).forget(session);
    // Either may be further up the stack. Deferred deletions keep their order, so the tree goes first.
    tree->setParent(m_documents);
    tree->deleteLater();
    session.deleteLater();
}

void WindowWorkspace::close(DocumentSession& session) {
    const auto retry = [this, alive = QPointer(&session)] {
        if (alive && m_documents->treeOf(alive))
            close(*alive);
    };
    if (m_saver.mayClose({&session}, retry))
        discard(session);
}

bool WindowWorkspace::closeAll(const std::function<void()>& retry) {
    const std::vector<DocumentSession*> all = sessions();
    if (!m_saver.mayClose(all, retry))
        return false;
    if (const auto* writing = findChild<SingleJob*>({}, Qt::FindDirectChildrenOnly)) {
        showStatus(tr("Closing once the export has been written"));
        connect(
            writing, &QObject::destroyed, this, [this, retry] { m_saver.retryClosing(retry); },
            Qt::QueuedConnection);
        return false;
    }
    rememberTabs(*this);
    m_documents->saveLayout();
    for (DocumentSession* session : all)
        discard(*session);
    return true;
}

void WindowWorkspace::setSchemas(SchemaSetPtr schemas) {
    m_schemas = std::move(schemas);
    for (DocumentSession* session : sessions())
        session->setSchemas(m_schemas);
    Q_EMIT schemasChanged();
}

// Panes

void WindowWorkspace::addPane(PaneSpec spec) {
    const bool isSide = spec.area == PaneSpec::Area::Side;
    const int digit = (spec.order / 10) + (isSide ? 0 : 6);
    const bool hasKey = spec.order % 10 == 0 && digit <= (isSide ? 6 : 9);
    addAction({.id = "pane." + spec.id,
               .text = spec.title,
               .menu = ActionSpec::Menu::View,
               .order = (isSide ? 300 : 400) + std::min(spec.order, 99),
               .shortcut = hasKey ? QKeySequence(QStringLiteral("Ctrl+%1").arg(digit)) : QKeySequence(),
               .runOn = [this, id = spec.id](DocumentSession&) { focusPane(id); }});
    PaneArea& area = m_documents->panes(spec.area);
    area.add(std::move(spec));
}

Pane* WindowWorkspace::showPane(const QString& id) {
    for (const PaneSpec::Area area : paneAreas) {
        if (Pane* pane = m_documents->panes(area).showPane(id))
            return pane;
    }
    return nullptr;
}

void WindowWorkspace::focusPane(const QString& id) {
    Pane* pane = showPane(id);
    if (!pane)
        return;
    QWidget* target = pane->focusProxy();
    for (QWidget* next = pane->nextInFocusChain(); !target && next != pane; next = next->nextInFocusChain()) {
        if (pane->isAncestorOf(next) && next->isVisible() && next->isEnabled() &&
            (next->focusPolicy() & Qt::TabFocus))
            target = next;
    }
    if (target)
        target->setFocus();
}

void WindowWorkspace::setPaneBadge(const QString& id, const QString& badge) {
    for (const PaneSpec::Area area : paneAreas)
        m_documents->panes(area).setBadge(id, badge);
}

void WindowWorkspace::addValueViewer(ValueViewer viewer) {
    const auto after = std::ranges::upper_bound(m_viewers, viewer.rank, std::greater(), &ValueViewer::rank);
    m_viewers.insert(after, std::move(viewer));
}

void WindowWorkspace::addToolBarWidget(std::function<QWidget*()> create) {
    m_documents->addToolBarWidget(std::move(create));
}

DocumentTree* WindowWorkspace::tree() const {
    return m_current ? m_documents->treeOf(m_current) : nullptr;
}

void WindowWorkspace::focusTree() {
    if (DocumentTree* current = tree())
        current->setFocus();
}

} // namespace pg
