#pragma once

#include "proto/document/check.h"
#include "ui/session/document_session.h"

#include <QTimer>

namespace pg {

/// Keeps one document's list of problems up to date, in the background.
class ProblemWatch : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t { Waiting, Checking, Cancelled, Done };

    /// A document up to this size is checked after every edit, with no pause.
    static constexpr Offset checkedAtOnce = 1 << 20;

    /// Made when it is first asked for, and deleted with the session.
    static ProblemWatch& of(DocumentSession& session);

    State state() const { return m_state; }

    /// Of the last check that finished, so out of date until the state is Done again.
    const std::shared_ptr<const CheckReport>& report() const { return m_report; }

    /// Checks now, and from then on after every change.
    void start();
    void checkNow();
    void cancel();

Q_SIGNALS:
    void changed();

private:
    explicit ProblemWatch(DocumentSession& session);

    void schedule();
    void checkIfIndexed();
    void setState(State state);

    DocumentSession& m_session;
    std::shared_ptr<const CheckReport> m_report = std::make_shared<const CheckReport>();
    State m_state = State::Waiting;
    QTimer m_pause;
    Job m_job;
};

/// Where a problem's row is. Offsets do not outlive an edit, so an out-of-date problem goes by its path.
Place placeOf(const Problem& problem, bool isUpToDate = true);

} // namespace pg
