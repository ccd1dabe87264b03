#include "proto/document/recovery/edit_keeper.h"

#include "proto/document/file/origin.h"

namespace pg {

EditKeeper::EditKeeper(QString folder, std::function<void(const Error&)> onFailure)
    : m_folder(std::move(folder)), m_onFailure(std::move(onFailure)) {}

EditKeeper::~EditKeeper() {
    m_progress.cancel();
}

void EditKeeper::follow(const Document& document, const QString& title, bool hasFile) {
    std::vector<Transition> fresh = transitionsTo(document.history);
    m_sinceBase.insert(m_sinceBase.end(), fresh.begin(), fresh.end());
    const QString path = hasFile ? document.path : QString();
    if (!m_base || !m_base->isSameAs(document.history.saved().bytes()) || path != m_basePath ||
        document.origin != m_origin) {
        restart(document, title, path);
        fresh = m_sinceBase;
    }
    if (std::exchange(m_interpretation, document.interpretation) != document.interpretation)
        post([this, interpretation = m_interpretation] { m_writer->setInterpretation(interpretation); });
    for (const Transition& transition : fresh) {
        const auto result =
            &transition == &fresh.back() ? std::optional(document.history.current()) : std::nullopt;
        post([this, transition, result] { m_writer->record(transition, result, m_progress); });
    }
}

std::vector<Transition> EditKeeper::transitionsTo(const History& history) {
    const std::span<const History::Step> steps = history.appliedSteps();
    std::vector<Transition> transitions;
    while (m_applied.size() > steps.size() ||
           (!m_applied.empty() && !m_applied.back()->after.isSameAs(steps[m_applied.size() - 1].after))) {
        transitions.push_back({m_applied.back(), true});
        m_applied.pop_back();
    }
    for (const History::Step& step : steps.subspan(m_applied.size()))
        transitions.push_back({m_applied.emplace_back(std::make_shared<const History::Step>(step)), false});
    return transitions;
}

/// Edits that were made while a save was running stay unsaved.
void EditKeeper::restart(const Document& document, const QString& title, const QString& path) {
    const Snapshot& current = document.history.current();
    m_base = document.history.saved().bytes();
    m_basePath = path;
    m_origin = document.origin;
    m_interpretation = nullptr;

    auto unsaved = m_sinceBase.end();
    for (const Rope* state = &current.bytes(); !state->isSameAs(*m_base) && unsaved != m_sinceBase.begin();)
        state = &(--unsaved)->before();
    m_sinceBase.erase(m_sinceBase.begin(), unsaved);

    const JournalBase base{m_sinceBase.empty() ? current : Snapshot(*m_base, current.syntax()), path, title,
                           document.format,
                           m_origin && m_origin->identity ? m_origin->identity->modified : 0};
    post([this, base] {
        m_superseded = std::exchange(m_writer, std::make_unique<JournalWriter>(base, m_folder));
        m_isSound = true;
    });
}

void EditKeeper::post(std::function<void()> task) {
    ++m_pending;
    m_thread.start([this, task = std::move(task)] {
        if (m_progress.isCancelled())
            return;
        task();
        if (--m_pending == 0)
            settle();
    });
}

void EditKeeper::settle() {
    if (const Status settled = m_writer ? m_writer->settle() : Status(); !settled) {
        m_isSound = false;
        m_onFailure(settled.error());
    }
    m_superseded.reset();
}

std::shared_future<std::vector<DescribedStep>> EditKeeper::unsavedSteps() {
    const auto promise = std::make_shared<std::promise<std::vector<DescribedStep>>>();
    // Not through post(): whoever waits must be answered even if the keeper is on its way out.
    m_thread.start(
        [this, promise] { promise->set_value(m_writer ? m_writer->steps() : std::vector<DescribedStep>()); });
    return promise->get_future().share();
}

void EditKeeper::whenWritten(std::function<void()> then) {
    post([this, then = std::move(then)] {
        settle();
        if (m_isSound)
            then();
    });
}

} // namespace pg
