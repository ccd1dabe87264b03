#include "ui/common/job.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QPointer>
#include <QThread>

#include <deque>
#include <future>
#include <mutex>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef Q_OS_LINUX
#include <unistd.h>
#endif

namespace pg {
namespace {

/// glibc keeps what a thread has freed, which after sorting a million rows is most of the program's memory.
void returnFreeMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

/// Left to itself, glibc raises these limits until each thread keeps up to 64 MB that it has freed.
void limitFreeMemory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
}

/// Linux ignores a QThread's priority, so jobs on every core would take half of the GUI thread's time. There
/// this applies to the calling thread and to those that it starts.
void yieldToTheWindow() {
#ifdef Q_OS_LINUX
    std::ignore = nice(5);
#endif
}

} // namespace

/// Takes functions to the GUI thread, in order. A queued call would too, but inside Qt, where ThreadSanitizer
/// sees no lock and so takes all that a job hands over for a race.
class JobMailbox : public QObject {
    Q_OBJECT

public:
    explicit JobMailbox(QObject* parent) : QObject(parent) {
        connect(this, &JobMailbox::filled, this, [this] { take()(); }, Qt::QueuedConnection);
    }

    void put(std::function<void()> letter) {
        const std::scoped_lock lock(m_mutex);
        m_letters.push_back(std::move(letter));
        Q_EMIT filled();
    }

Q_SIGNALS:
    void filled();

private:
    std::function<void()> take() {
        const std::scoped_lock lock(m_mutex);
        std::function<void()> letter = std::move(m_letters.front());
        m_letters.pop_front();
        return letter;
    }

    std::mutex m_mutex;
    std::deque<std::function<void()>> m_letters;
};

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
    const Post post = [toGuiThread = board->poster(), run](std::function<void()> deliver) {
        toGuiThread([run, deliver = std::move(deliver)] {
            if (!run->isAbandoned)
                deliver();
        });
    };
    const auto finish = std::make_shared<std::promise<std::function<void()>>>();

    // A thread for each run, so that a quick job never queues behind a long one.
    QThread* thread = QThread::create([task = std::move(task), run, post, finish]() mutable {
        yieldToTheWindow();
        const QDeadlineTimer shortRun(200);
        std::function<void()> done = std::exchange(task, {})(run->progress, post);
        if (shortRun.hasExpired())
            returnFreeMemory();
        finish->set_value(std::move(done));
    });
    thread->setParent(board);
    thread->setStackSize(8 << 20); // Walks recurse, and macOS gives a thread only 512 kB.
    QObject::connect(thread, &QThread::finished, board, [board, thread, run, finish] {
        thread->deleteLater();
        std::erase(board->m_runs, run);
        Q_EMIT board->changed();
        const std::function<void()> done = finish->get_future().get();
        if (!std::exchange(run->isAbandoned, true))
            done();
    });
    board->m_runs.push_back(run);
    thread->start(QThread::LowPriority);
    Q_EMIT board->changed();
}

void releaseInBackground(std::shared_ptr<const void> object) {
    Job().start(
        {}, [object = std::move(object)](Progress&) mutable { return std::exchange(object, {}) != nullptr; },
        [](bool) {});
}

JobBoard& JobBoard::instance() {
    static QPointer<JobBoard> board;
    if (!board) {
        limitFreeMemory();
        board = new JobBoard;
        new JobMailbox(board);
        qAddPostRoutine([] { delete board.data(); });
    }
    return *board;
}

Job::Post JobBoard::poster() {
    return std::bind_front(&JobMailbox::put, findChild<JobMailbox*>());
}

JobBoard::~JobBoard() {
    for (const auto& run : m_runs)
        run->progress.cancel();
    for (QThread* thread : findChildren<QThread*>())
        thread->wait();
}

} // namespace pg

#include "job.moc"
