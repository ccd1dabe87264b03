#pragma once

#include "proto/document/file/open.h"
#include "proto/document/file/save.h"
#include "ui/session/document_session.h"
#include "ui/shell/action_spec.h"
#include "ui/shell/pane.h"

class QAction;

namespace pg {

class DocumentTree;

/// How the window was started.
struct Launch {
    /// Its schemas include the command line's, and its lenses are the ones in force. The type, the encoding
    /// and the framing apply to `paths` only.
    OpenOptions options;
    QStringList paths;
    QStringList schemaSources;
    QStringList importPaths;
};

/// What a feature gets of the window. A feature is one function, `void installThing(Workspace&)`, listed in
/// features.cpp, which registers its actions, panes and hooks and makes its objects children of the
/// workspace. It runs before the first paint, so it builds no widgets and reads no files: see afterStartUp().
class Workspace : public QObject {
    Q_OBJECT

public:
    /// The parent for dialogs.
    virtual QWidget* window() const = 0;
    virtual const Launch& launch() const = 0;

    /// Runs a function once the first rows, or the welcome page, have been painted.
    virtual void afterStartUp(std::function<void()> run) = 0;

    // Tabs

    /// Null when no document is open.
    virtual DocumentSession* current() const = 0;
    virtual void setCurrent(DocumentSession* session) = 0;
    virtual std::vector<DocumentSession*> sessions() const = 0;

    /// As if the user had dropped these on the window: the path handlers get them first.
    virtual void open(const QStringList& paths) = 0;

    /// Opens a file as a document in the background, or goes to its tab. `then` runs only on success; a
    /// failure becomes a notice.
    virtual void openDocument(const QString& path, std::function<void(DocumentSession&)> then = {}) = 0;

    /// Shows a document in a new tab, which becomes the current one. `title` names one that has no path.
    virtual DocumentSession& adopt(Document document, const QString& title = {}) = 0;

    /// Closes a tab without asking.
    virtual void discard(DocumentSession& session) = 0;

    /// Asked before the user closes a tab, once its edits are dealt with. It returns false to keep the tab.
    using CloseHook = std::function<bool(DocumentSession& session)>;
    virtual void addCloseHook(CloseHook hook) = 0;

    /// Takes the opened or dropped paths that it wants out of the list, such as schema sources or model
    /// folders, and deals with them. Handlers are asked in the order of features.cpp.
    using PathHandler = std::function<void(QStringList& paths)>;
    virtual void addPathHandler(PathHandler handler) = 0;

    /// Adjusts the options for a file that is about to open, such as to the type chosen for it last time.
    using OpenHook = std::function<void(const QString& path, OpenOptions& options)>;
    virtual void addOpenHook(OpenHook hook) = 0;

    // Schemas

    /// The schemas and lenses in force, with everything else left to detection.
    virtual OpenOptions openOptions() const = 0;
    SchemaSetPtr schemas() const { return openOptions().schemas; }

    /// Also moves every open document to them; see DocumentSession::setSchemas().
    virtual void setSchemas(SchemaSetPtr schemas) = 0;

    // Saving

    /// Asked before a document is written to `path`. It may change the request, or return false to stop.
    using SaveHook = std::function<bool(DocumentSession& session, SaveRequest& request, const QString& path)>;
    virtual void addSaveHook(SaveHook hook) = 0;

    /// As File > Save does it, in the background.
    virtual void save(DocumentSession& session) = 0;
    virtual void saveAs(DocumentSession& session) = 0;
    virtual bool isSaving(const DocumentSession& session) const = 0;

    // Commands

    virtual QAction* addAction(ActionSpec spec) = 0;

    /// By id; null when there is none.
    virtual QAction* action(const QString& id) const = 0;

    /// For a pane with a selection of its own. It is asked before a command runs, and returns true if it has
    /// dealt with it: in its own way, or by calling `run`.
    using CommandHook = std::function<bool(const QString& id, const std::function<void()>& run)>;
    virtual void addCommandHook(CommandHook hook) = 0;

    /// Asks every action again whether it is enabled and checked, for state that no session signals.
    virtual void updateActions() = 0;

    // Panes

    virtual void addPane(PaneSpec spec) = 0;

    /// Brings a pane to the front, created and refreshed.
    virtual Pane* showPane(const QString& id) = 0;

    /// Shown after the title, as in "Problems (3)". Empty for none. Does not create the pane.
    virtual void setPaneBadge(const QString& id, const QString& badge) = 0;

    virtual void addValueViewer(ValueViewer viewer) = 0;

    /// Highest rank first.
    virtual const std::vector<ValueViewer>& valueViewers() const = 0;

    /// Puts a widget, such as the Find box, at the right of the path bar. It is created with the first tab.
    virtual void addToolBarWidget(std::function<QWidget*()> create) = 0;

    /// The current document's; null when there is none.
    virtual DocumentTree* tree() const = 0;

    /// Gives the keyboard to the current document's tree.
    virtual void focusTree() = 0;

    // Messages

    /// For what concerns no one document. These show above every tab and the welcome page.
    virtual Notices& notices() = 0;

    /// A few words in the status bar for a few seconds, such as "Copied 3 values".
    virtual void showStatus(const QString& text) = 0;

Q_SIGNALS:
    /// Another tab is current, or none.
    void currentSessionChanged(pg::DocumentSession* session);
    void sessionAdded(pg::DocumentSession* session);

    /// Just before it is deleted, also when the window closes. The user has saved its edits or given them up.
    void sessionClosing(pg::DocumentSession* session);

    /// The document has been written to what is now its path.
    void saved(pg::DocumentSession* session);

    /// After every session has moved to them.
    void schemasChanged();

    /// The user picked a type, or none, in the type selector.
    void typeChosen(pg::DocumentSession* session);
};

} // namespace pg
