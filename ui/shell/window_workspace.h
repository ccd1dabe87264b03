#pragma once

#include "ui/shell/action_table.h"
#include "ui/shell/files/open_flow.h"
#include "ui/shell/files/save_flow.h"

class QMainWindow;
class QStackedWidget;

namespace pg {

class DocumentArea;
class StatusLine;

/// The workspace of a main window: it fills the window, and connects the parts that do the work.
class WindowWorkspace final : public Workspace {
    Q_OBJECT

public:
    WindowWorkspace(QMainWindow& window, Launch launch);
    ~WindowWorkspace() override;

    /// Once every feature is installed: restores the layout and opens what the launch names.
    void start();

    const ActionTable& actions() const { return m_actions; }
    DocumentArea& documentArea() const { return *m_documents; }

    /// Closes a tab, after asking about unsaved edits.
    void close(DocumentSession& session);

    /// Closes every tab, or none. When one has to be saved first, this is false and `retry` runs afterwards.
    bool closeAll(const std::function<void()>& retry);

    QWidget* window() const override;
    const Launch& launch() const override { return m_launch; }
    void afterStartUp(std::function<void()> run) override;

    DocumentSession* current() const override { return m_current; }
    void setCurrent(DocumentSession* session) override;
    std::vector<DocumentSession*> sessions() const override;
    void open(const QStringList& paths) override { m_opener.open(paths); }
    void openDocument(const QString& path, std::function<void(DocumentSession&)> then) override;
    DocumentSession& adopt(Document document, const QString& title) override;
    void discard(DocumentSession& session) override;
    void addCloseHook(CloseHook hook) override { m_saver.addCloseHook(std::move(hook)); }
    void addPathHandler(PathHandler handler) override { m_opener.addPathHandler(std::move(handler)); }
    void addOpenHook(OpenHook hook) override { m_opener.addHook(std::move(hook)); }

    OpenOptions openOptions() const override { return {m_schemas, m_launch.options.lenses}; }
    void setSchemas(SchemaSetPtr schemas) override;

    void addSaveHook(SaveHook hook) override { m_saver.addHook(std::move(hook)); }
    void save(DocumentSession& session) override { m_saver.save(session); }
    void saveAs(DocumentSession& session) override { m_saver.saveAs(session); }
    bool isSaving(const DocumentSession& session) const override { return m_saver.isSaving(session); }

    QAction* addAction(ActionSpec spec) override { return m_actions.add(std::move(spec)); }
    QAction* action(const QString& id) const override { return m_actions.find(id); }
    void addCommandHook(CommandHook hook) override { m_actions.addHook(std::move(hook)); }
    void updateActions() override { m_actions.update(); }

    void addPane(PaneSpec spec) override;
    Pane* showPane(const QString& id) override;
    void setPaneBadge(const QString& id, const QString& badge) override;
    void addValueViewer(ValueViewer viewer) override;
    const std::vector<ValueViewer>& valueViewers() const override { return m_viewers; }
    void addToolBarWidget(std::function<QWidget*()> create) override;
    DocumentTree* tree() const override;
    void focusTree() override;

    Notices& notices() override { return m_notices; }
    void showStatus(const QString& text) override;

private:
    void watch(DocumentSession& session);
    void followTabs();
    void showState();
    void showPage();
    void focusPane(const QString& id);
    void finishStartUp();

    QMainWindow& m_window;
    Launch m_launch;
    SchemaSetPtr m_schemas;
    DocumentSession* m_current = nullptr;
    Notices m_notices;
    ActionTable m_actions;
    OpenFlow m_opener;
    SaveFlow m_saver;
    std::vector<ValueViewer> m_viewers;
    std::vector<std::function<void()>> m_afterStartUp;
    bool m_hasStarted = false;
    QStackedWidget* m_pages;
    DocumentArea* m_documents;
    QWidget* m_welcome = nullptr;
    StatusLine* m_status;
};

} // namespace pg
