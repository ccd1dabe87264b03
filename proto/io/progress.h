#pragma once

#include "proto/io/result.h"

#include <algorithm>
#include <atomic>

namespace pg {

/// Shared by a long job, which advances it, and whoever waits, who polls or cancels it. Thread-safe.
class Progress {
public:
    /// For callers that neither watch nor cancel.
    static Progress& unwatched() {
        static Progress progress;
        return progress;
    }

    void start(Count total) {
        m_done = 0;
        m_total = total;
    }
    void advance(Count amount) { m_done.fetch_add(amount, std::memory_order_relaxed); }
    void cancel() { m_cancelled = true; }
    bool isCancelled() const { return m_cancelled.load(std::memory_order_relaxed); }

    /// From 0 to 1; 0 while the total is unknown.
    double fraction() const {
        const Count total = m_total;
        return total > 0 ? std::min(1.0, static_cast<double>(m_done) / static_cast<double>(total)) : 0;
    }

private:
    std::atomic<Count> m_done = 0;
    std::atomic<Count> m_total = 0;
    std::atomic<bool> m_cancelled = false;
};

} // namespace pg
