#include "ui/shell/main_window.h"

#include "ui/commands/commands.h"
#include "ui/common/settings.h"
#include "ui/shell/features.h"
#include "ui/shell/window_workspace.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMimeData>
#include <QScreen>
#include <QTimer>

namespace pg {
namespace {

QStringList localPathsIn(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(Launch launch)
    : m_workspace(std::make_unique<WindowWorkspace>(*this, std::move(launch))) {
    setAcceptDrops(true);
    if (!restoreGeometry(Settings().value("layout/window").toByteArray()))
        resize(QSize(1320, 840).boundedTo(screen()->availableSize() - QSize(16, 48))); // Room for the frame.
    installCommands(*m_workspace);
    installFeatures(*m_workspace);
    m_workspace->start();
    QApplication::instance()->installEventFilter(this);
}

MainWindow::~MainWindow() = default;

Workspace& MainWindow::workspace() const {
    return *m_workspace;
}

void MainWindow::receive(const QStringList& paths) {
    m_workspace->open(paths);
    setWindowState(windowState() & ~Qt::WindowMinimized);
    raise();
    activateWindow();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_workspace->closeAll([this] { close(); }));
    if (!event->isAccepted())
        return;
    Settings().setValue("layout/window", saveGeometry());
    Settings::flush(); // On logging out, the process may be ended next.
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localPathsIn(*event->mimeData()).isEmpty()) {
        event->setDropAction(Qt::CopyAction); // Accepting a move would have the source delete its file.
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that a question does not keep the program that was dragged from waiting.
    QTimer::singleShot(0, this, [this, paths = localPathsIn(*event->mimeData())] { receive(paths); });
}

bool MainWindow::eventFilter(QObject* object, QEvent* event) {
    // macOS sends the application the files that are opened in Finder.
    if (event->type() == QEvent::FileOpen) {
        receive({static_cast<QFileOpenEvent*>(event)->file()});
        return true;
    }
    // A text box would take a dropped file as its address, so the event goes on to the window instead.
    if (event->type() == QEvent::DragEnter && object->isWidgetType() && object != this &&
        isAncestorOf(static_cast<QWidget*>(object)) &&
        !localPathsIn(*static_cast<QDragEnterEvent*>(event)->mimeData()).isEmpty()) {
        event->ignore();
        return true;
    }
    return QMainWindow::eventFilter(object, event);
}

} // namespace pg
