#pragma once

#include <QStatusBar>
#include <QTimer>

#include <memory>

class QLabel;
class QProgressBar;

namespace pg {

class DocumentSession;
struct JobRun;

/// Says what the file is and where the current node lies in it, and shows the newest job that takes a while.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(QWidget* parent = nullptr);

    void describe(const DocumentSession* session);

private:
    void createJobWidgets();
    void pollJobs();

    QLabel* m_description;
    QWidget* m_jobBox = nullptr;
    QLabel* m_jobTitle = nullptr;
    QProgressBar* m_jobProgress = nullptr;
    std::vector<std::shared_ptr<JobRun>> m_seenRuns; ///< At the last poll.
    std::shared_ptr<JobRun> m_shownRun;
    QTimer m_poll;
};

} // namespace pg
