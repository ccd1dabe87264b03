#include "ui/tree/level_scanner.h"

#include "ui/common/log.h"

namespace pg {

LevelScanner::LevelScanner(DocumentSession& session) : m_session(session) {
    connect(&session, &DocumentSession::contentChanged, this, &LevelScanner::restart);
    connect(&session, &DocumentSession::interpretationChanged, this, &LevelScanner::restart);
    connect(&session, &DocumentSession::scanned, this, &LevelScanner::noteIfIndexed);
    restart();
}

void LevelScanner::restart() {
    m_job.abandon();
    m_queue.clear();
    m_requested.clear();
    m_isPaused = false;
    m_session.notices().dismiss("indexing");
    noteIfIndexed();
    if (m_session.root().isProvisional())
        request(m_session.root());
}

void LevelScanner::request(const Node& node) {
    // Everything inside a provisional level is provisional too, and may turn out not to need a scan.
    Node outermost = node;
    while (outermost.parent() && outermost.parent().isProvisional())
        outermost = outermost.parent();
    if (!m_requested.insert(outermost.path()).second)
        return;
    m_queue.push_back(outermost);
    scanNext();
}

void LevelScanner::scanNext() {
    if (m_isPaused || m_job.isRunning() || m_queue.empty())
        return;
    m_job.start(
        tr("Indexing"),
        [node = m_queue.front()](Progress& progress) {
            withFullEffort(node, progress);
            return !progress.isCancelled();
        },
        [this](bool isComplete) {
            if (!isComplete) {
                pause();
                return;
            }
            m_queue.pop_front();
            m_session.noteScanned();
            scanNext();
        });
}

void LevelScanner::pause() {
    m_isPaused = true;
    const auto resume = [this] {
        m_isPaused = false;
        scanNext();
    };
    m_session.notices().post(
        {Notice::Level::Info,
         tr("Indexing was stopped. Counts that end in + cover only the start of a list."),
         {{tr("Resume"), resume}},
         "indexing"});
}

void LevelScanner::noteIfIndexed() {
    if (!m_isIndexed && !m_session.root().isProvisional()) {
        m_isIndexed = true;
        logDebug("indexed");
    }
}

} // namespace pg
