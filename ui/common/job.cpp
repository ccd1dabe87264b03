#include "ui/common/job.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThread>

namespace pg {

void Job::abandon() {
    if (!isRunning())
        return;
    m_run->isAbandoned = true;
    m_run->progress.cancel();
}

void Job::launch(QString title, Task task) {
    abandon();
    const auto run = m_run = std::make_shared<JobRun>();
    run->title = std::move(title);

    JobBoard* board = &JobBoard::instance();
    const Post post = [board, run](std::function<void()> deliver) {
        const auto unlessAbandoned = [run, deliver = std::move(deliver)] {
            if (!run->isAbandoned)
                deliver();
        };
        QMetaObject::invokeMethod(board, unlessAbandoned, Qt::QueuedConnection);
    };
    const auto finish = std::make_shared<std::function<void()>>();

    // A thread for each run, so that a quick job never queues behind a long one.
    QThread* thread =
        QThread::create([task = std::move(task), run, post, finish] { *finish = task(run->progress, post); });
    thread->setParent(board);
    thread->setStackSize(8 << 20); // Walks recurse, and macOS gives a thread only 512 kB.
    QObject::connect(thread, &QThread::finished, board, [board, thread, run, finish] {
        thread->deleteLater();
        std::erase(board->m_runs, run);
        Q_EMIT board->changed();
        if (!std::exchange(run->isAbandoned, true))
            std::exchange(*finish, {})();
    });
    board->m_runs.push_back(run);
    thread->start(QThread::LowPriority);
    Q_EMIT board->changed();
}

JobBoard& JobBoard::instance() {
    static QPointer<JobBoard> board;
    if (!board) {
        board = new JobBoard;
        qAddPostRoutine([] { delete board.data(); });
    }
    return *board;
}

JobBoard::~JobBoard() {
    for (const auto& run : m_runs)
        run->progress.cancel();
    for (QThread* thread : findChildren<QThread*>())
        thread->wait();
}

} // namespace pg
