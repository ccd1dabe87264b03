#pragma once

#include "ui/shell/workspace.h"

#include <QMainWindow>

namespace pg {

class WindowWorkspace;

/// The top-level window, with every feature installed. It starts to open the launch's files at once.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Launch launch);
    ~MainWindow() override;

    Workspace& workspace() const;

    /// Opens files that another program handed over, and comes to the front.
    void receive(const QStringList& paths);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* object, QEvent* event) override;

private:
    std::unique_ptr<WindowWorkspace> m_workspace;
};

} // namespace pg
