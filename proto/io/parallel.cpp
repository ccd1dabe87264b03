#include "proto/io/parallel.h"

#include <QScopedValueRollback>
#include <QThread>

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>

namespace pg {
namespace {

thread_local bool insidePipeline = false;

class Pipeline {
public:
    Pipeline(Count count, Count lead, const std::function<void(Count)>& produce,
             const std::function<void(Count)>& discard)
        : m_produce(produce), m_discard(discard), m_lead(lead), m_count(count),
          m_ready(static_cast<std::size_t>(count)) {}

    /// The workers have been waited for, but ThreadSanitizer cannot see that inside Qt. It sees this lock.
    ~Pipeline() { const std::scoped_lock lock(m_mutex); }

    void work() {
        insidePipeline = true;
        std::deque<Count> own;
        std::unique_lock lock(m_mutex);
        while (m_next < m_count) {
            if (!produceOne(lock, own))
                m_changed.wait(lock);
        }
    }

    /// The consumer produces too while it has nothing to take, so no core idles and none is oversubscribed.
    void drain(const std::function<bool(Count)>& consume) {
        std::deque<Count> own;
        std::unique_lock lock(m_mutex);
        while (m_consumed < m_count) {
            if (m_ready[m_consumed]) {
                lock.unlock();
                const bool goOn = consume(m_consumed);
                lock.lock();
                ++m_consumed;
                if (!goOn)
                    m_count = 0;
                m_changed.notify_all();
            } else if (!produceOne(lock, own)) {
                m_changed.wait(lock);
            }
        }
    }

private:
    /// `own` is what this thread has produced and not yet discarded.
    bool produceOne(std::unique_lock<std::mutex>& lock, std::deque<Count>& own) {
        if (m_next >= std::min(m_count, m_consumed + m_lead))
            return false;
        const Count index = m_next++;
        const Count consumed = m_consumed;
        lock.unlock();
        for (; !own.empty() && own.front() < consumed; own.pop_front())
            m_discard(own.front());
        own.push_back(index);
        m_produce(index);
        lock.lock();
        m_ready[index] = true;
        m_changed.notify_all();
        return true;
    }

    const std::function<void(Count)>& m_produce;
    const std::function<void(Count)>& m_discard;
    const Count m_lead;
    Count m_count;
    Count m_next = 0;
    Count m_consumed = 0;
    std::vector<bool> m_ready;
    std::mutex m_mutex;
    std::condition_variable m_changed;
};

} // namespace

void runInOrder(Count count, const std::function<void(Count)>& produce,
                const std::function<bool(Count)>& consume, const std::function<void(Count)>& discard) {
    const Count threads =
        insidePipeline || count < 2 ? 1 : std::min<Count>(count, QThread::idealThreadCount());
    if (threads == 1) {
        for (Count i = 0; i < count; ++i) {
            produce(i);
            if (!consume(i))
                return;
            discard(i);
        }
        return;
    }
    const QScopedValueRollback nesting(insidePipeline, true);
    Pipeline pipeline(count, threads * 4, produce, discard);
    std::vector<std::unique_ptr<QThread>> workers;
    for (Count i = 1; i < threads; ++i) {
        workers.emplace_back(QThread::create([&] { pipeline.work(); }));
        workers.back()->setStackSize(8 << 20); // Walks recurse, and macOS gives a thread only 512 kB.
        workers.back()->start();
    }
    pipeline.drain(consume);
    for (const auto& worker : workers)
        worker->wait();
}

} // namespace pg
