#include "ui/shell/files/open_flow.h"

#include "ui/commands/type_picker.h"
#include "ui/common/log.h"
#include "ui/shell/files/recent_files.h"

#include <QFileInfo>
#include <QScopedValueRollback>

namespace pg {

OpenFlow::OpenFlow(Workspace& workspace) : m_workspace(workspace) {
    m_patience.setSingleShot(true);
    m_patience.setInterval(500);
    connect(&m_patience, &QTimer::timeout, this, &OpenFlow::startNext);
}

void OpenFlow::open(QStringList paths) {
    for (QString& path : paths)
        path = QFileInfo(path).absoluteFilePath();
    for (const Workspace::PathHandler& handler : m_handlers)
        handler(paths);
    for (const QString& path : std::as_const(paths))
        openDocument(path, {});
}

void OpenFlow::openLaunchPaths() {
    const QScopedValueRollback launching(m_isLaunching, true);
    if (!m_workspace.launch().paths.isEmpty())
        open(m_workspace.launch().paths);
}

void OpenFlow::openDocument(const QString& path, Then then) {
    Request request{QFileInfo(path).absoluteFilePath(), m_workspace.openOptions(), std::move(then)};
    for (const Workspace::OpenHook& hook : m_hooks)
        hook(request.path, request.options);
    if (const OpenOptions& given = m_workspace.launch().options; m_isLaunching) {
        request.options.encoding = given.encoding;
        request.options.framing = given.framing;
        if (given.typeName)
            request.options.typeName = given.typeName;
    }
    if (!goToExistingTab(request))
        enqueue(std::move(request));
}

bool OpenFlow::goToExistingTab(const Request& request) {
    for (DocumentSession* session : m_workspace.sessions()) {
        if (!session->path().isEmpty() && QFileInfo(session->path()) == QFileInfo(request.path)) {
            m_workspace.setCurrent(session);
            if (request.then)
                request.then(*session);
            return true;
        }
    }
    return false;
}

void OpenFlow::enqueue(Request request) {
    m_requests.emplace_back().request = std::move(request);
    if (!m_patience.isActive())
        startNext();
}

void OpenFlow::startNext() {
    const auto next =
        std::ranges::find_if(m_requests, [](const Pending& each) { return !each.job.isRunning(); });
    if (next == m_requests.end())
        return;
    m_patience.start();
    next->job.start(
        tr("Opening %1").arg(QFileInfo(next->request.path).fileName()),
        [path = next->request.path, options = next->request.options](Progress& progress) {
            return openFile(path, options, progress);
        },
        [this, next](Result<Document> document) {
            const Request request = std::move(next->request);
            m_requests.erase(next);
            m_patience.stop();
            startNext();
            finish(request, std::move(document));
            Q_EMIT finishedOne();
        });
}

void OpenFlow::finish(const Request& request, Result<Document> document) {
    if (!document) {
        reportFailure(request, document.error());
        return;
    }
    if (goToExistingTab(request))
        return;
    logInfo(QStringLiteral("Opened %1 (%2)").arg(request.path, document->format.describe()));
    m_workspace.notices().dismiss(request.path);
    DocumentSession& session = m_workspace.adopt(std::move(*document));
    if (request.options.typeName)
        session.notices().dismiss(noTypeNoticeKey);
    m_workspace.afterStartUp([path = request.path] { noteRecentFile(path); });
    if (request.then)
        request.then(session);
}

void OpenFlow::reportFailure(const Request& request, Error error) {
    if (error.kind == Error::Kind::Cancelled)
        return;
    logInfo(QStringLiteral("Could not open %1").arg(request.path));
    if (error.where.file.isEmpty())
        error.where.file = request.path;

    std::vector<Notice::Button> buttons;
    if (error.kind == Error::Kind::Limit && !request.options.inflateWithoutLimit) {
        buttons.push_back({tr("Go On"), [this, again = request]() mutable {
                               again.options.inflateWithoutLimit = true;
                               enqueue(again);
                           }});
    } else if (error.kind == Error::Kind::Refused && !request.options.encoding) {
        for (const auto& [text, encoding] : {std::pair(tr("Open as Binary"), Encoding::Binary),
                                             std::pair(tr("Open as Text"), Encoding::Text)}) {
            Request again = request;
            again.options.encoding = encoding;
            buttons.push_back({text, [this, again] { enqueue(again); }});
        }
    } else if (error.kind != Error::Kind::Io) {
        buttons.push_back({tr("Open as Type…"), [this, again = request]() mutable {
                               const auto type =
                                   pickType(m_workspace.window(), *again.options.schemas, {}, true);
                               if (!type)
                                   return;
                               again.options.typeName = *type ? (*type)->fullName() : "none";
                               enqueue(again);
                           }});
    }
    m_workspace.notices().post({Notice::Level::Error, error.describe(), std::move(buttons), request.path});
}

} // namespace pg
