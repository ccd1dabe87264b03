#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace pg {

/// Runs tasks one after another, on a thread that starts with the first of them.
class SerialThread {
public:
    SerialThread() = default;
    SerialThread(const SerialThread&) = delete;
    SerialThread& operator=(const SerialThread&) = delete;

    /// Waits until every task has run.
    ~SerialThread();

    void start(std::function<void()> task);

private:
    /// Nothing once there will be no more.
    std::function<void()> waitForTask();

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<std::function<void()>> m_tasks;
    bool m_isEnding = false;
    std::thread m_thread;
};

} // namespace pg
