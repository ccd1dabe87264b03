#include "ui/problems/problem_watch.h"

namespace pg {

ProblemWatch& ProblemWatch::of(DocumentSession& session) {
    auto* watch = session.findChild<ProblemWatch*>(QString(), Qt::FindDirectChildrenOnly);
    return watch ? *watch : *new ProblemWatch(session);
}

ProblemWatch::ProblemWatch(DocumentSession& session) : QObject(&session), m_session(session) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(800));
    connect(&m_pause, &QTimer::timeout, this, &ProblemWatch::checkIfIndexed);
}

void ProblemWatch::start() {
    connect(&m_session, &DocumentSession::contentChanged, this, &ProblemWatch::schedule);
    connect(&m_session, &DocumentSession::interpretationChanged, this, &ProblemWatch::schedule);
    connect(&m_session, &DocumentSession::scanned, this, &ProblemWatch::checkIfIndexed);
    checkIfIndexed();
}

void ProblemWatch::schedule() {
    m_job.abandon();
    setState(State::Waiting);
    // A long check takes every core, so it waits for a break in the editing.
    if (m_session.root().snapshot().bytes().size() > checkedAtOnce)
        m_pause.start();
    else
        checkNow();
}

// The tree's scan comes first: the user is waiting for it, and the check reuses it.
void ProblemWatch::checkIfIndexed() {
    if (m_state == State::Waiting && !m_pause.isActive() && !m_session.root().isProvisional())
        checkNow();
}

void ProblemWatch::checkNow() {
    m_pause.stop();
    m_job.start(
        tr("Checking"),
        [root = m_session.document().root(), file = m_session.path()](Progress& progress) {
            return check(root, {.file = file}, progress);
        },
        [this](Result<CheckReport> report) {
            if (!report)
                return setState(State::Cancelled);
            m_report = std::make_shared<const CheckReport>(*std::move(report));
            setState(State::Done);
        });
    setState(State::Checking);
}

void ProblemWatch::cancel() {
    m_job.abandon();
    m_pause.stop();
    setState(State::Cancelled);
}

void ProblemWatch::setState(State state) {
    m_state = state;
    Q_EMIT changed();
}

Place placeOf(const Problem& problem, bool isUpToDate) {
    const bool hasNoPath = problem.kind == Problem::Kind::Damage ||
                           problem.kind == Problem::Kind::Overridden || problem.where.path.isEmpty();
    return {problem.where.path.toStdString(), hasNoPath && isUpToDate ? problem.where.offset : -1};
}

} // namespace pg
