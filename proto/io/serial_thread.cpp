#include "proto/io/serial_thread.h"

namespace pg {

SerialThread::~SerialThread() {
    {
        const std::scoped_lock lock(m_mutex);
        m_isEnding = true;
    }
    m_changed.notify_one();
    if (m_thread.joinable())
        m_thread.join();
}

void SerialThread::start(std::function<void()> task) {
    const std::scoped_lock lock(m_mutex);
    m_tasks.push_back(std::move(task));
    m_changed.notify_one();
    if (m_thread.joinable())
        return;
    m_thread = std::thread([this] {
        while (const std::function<void()> next = waitForTask())
            next();
    });
}

std::function<void()> SerialThread::waitForTask() {
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return m_isEnding || !m_tasks.empty(); });
    if (m_tasks.empty())
        return {};
    std::function<void()> task = std::move(m_tasks.front());
    m_tasks.pop_front();
    return task;
}

} // namespace pg
