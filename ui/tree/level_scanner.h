#pragma once

#include "ui/session/document_session.h"

#include <deque>
#include <set>

namespace pg {

/// Completes a session's provisional levels in the background, one at a time.
class LevelScanner : public QObject {
    Q_OBJECT

public:
    explicit LevelScanner(DocumentSession& session);

    void request(const Node& node);

private:
    void restart();
    void scanNext();
    void pause();
    void noteIfIndexed();

    DocumentSession& m_session;
    std::deque<Node> m_queue;
    std::set<std::string> m_requested; ///< Paths in the current snapshot, so that none is scanned twice.
    bool m_isPaused = false;
    bool m_isIndexed = false;
    Job m_job;
};

} // namespace pg
