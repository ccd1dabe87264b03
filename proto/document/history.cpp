#include "proto/document/history.h"

namespace pg {

History::History(Snapshot initial) : m_current(std::move(initial)), m_saved(m_current) {}

Status History::apply(Revision revision, QString label, std::string path) {
    if (!revision.base.isSameAs(m_current.bytes()))
        return Error::refused(
            QObject::tr("The document changed while this edit was being prepared. Try again."));
    if (revision.changes.empty())
        return {};
    m_steps.resize(m_applied++);
    m_steps.push_back({std::move(label), std::move(path), std::move(revision.base), revision.snapshot.bytes(),
                       std::move(revision.changes)});
    m_current = std::move(revision.snapshot);
    return {};
}

void History::undo() {
    if (const Step* step = nextUndo()) {
        m_current = m_current.after(step->changes.inverted(), step->before);
        --m_applied;
    }
}

void History::redo() {
    if (const Step* step = nextRedo()) {
        m_current = m_current.after(step->changes, step->after);
        ++m_applied;
    }
}

} // namespace pg
