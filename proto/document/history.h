#pragma once

#include "proto/document/snapshot.h"

namespace pg {

/// The current snapshot, with unlimited undo and redo.
class History {
public:
    struct Step {
        QString label;    ///< Such as "Set max_to_keep".
        std::string path; ///< Where it happened, for showing the place again.
        Rope before;
        Rope after;
        OffsetMap changes;
    };

    explicit History(Snapshot initial);

    const Snapshot& current() const { return m_current; }

    /// Fails when the revision was made against other bytes. One that changes nothing adds no step.
    Status apply(Revision revision, QString label, std::string path = {});

    /// The step that undo() or redo() would take, or null.
    const Step* nextUndo() const { return m_applied > 0 ? &m_steps[m_applied - 1] : nullptr; }
    const Step* nextRedo() const { return m_applied < m_steps.size() ? &m_steps[m_applied] : nullptr; }
    void undo();
    void redo();

    /// The steps from the initial snapshot to the current one.
    std::span<const Step> appliedSteps() const { return {m_steps.data(), m_applied}; }

    /// As it was opened or last saved.
    const Snapshot& saved() const { return m_saved; }
    void markSaved(Snapshot snapshot) { m_saved = std::move(snapshot); }
    bool isModified() const { return !m_saved.bytes().isSameAs(m_current.bytes()); }

private:
    Snapshot m_current;
    Snapshot m_saved;
    std::vector<Step> m_steps;
    std::size_t m_applied = 0;
};

} // namespace pg
