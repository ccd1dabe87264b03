#pragma once

#include "ui/shell/workspace.h"

#include <QTimer>

#include <list>

namespace pg {

/// Turns paths into tabs, in the background and in the order in which they were asked for.
class OpenFlow : public QObject {
    Q_OBJECT

public:
    using Then = std::function<void(DocumentSession&)>;

    explicit OpenFlow(Workspace& workspace);

    void addPathHandler(Workspace::PathHandler handler) { m_handlers.push_back(std::move(handler)); }
    void addHook(Workspace::OpenHook hook) { m_hooks.push_back(std::move(hook)); }

    void open(QStringList paths);
    void openDocument(const QString& path, Then then);

    /// As open(), with the type, the encoding and the framing of the command line.
    void openLaunchPaths();

    bool isBusy() const { return !m_requests.empty(); }

Q_SIGNALS:
    /// A file has opened, or has failed to.
    void finishedOne();

private:
    struct Request {
        QString path;
        OpenOptions options;
        Then then;
    };
    struct Pending {
        Request request;
        Job job;
    };

    bool goToExistingTab(const Request& request);
    void enqueue(Request request);
    void startNext();
    void finish(const Request& request, Result<Document> document);
    void reportFailure(const Request& request, Error error);

    Workspace& m_workspace;
    std::vector<Workspace::PathHandler> m_handlers;
    std::vector<Workspace::OpenHook> m_hooks;
    std::list<Pending> m_requests;
    QTimer m_patience; ///< When it runs out, the next file no longer waits for a slow one.
    bool m_isLaunching = false;
};

} // namespace pg
