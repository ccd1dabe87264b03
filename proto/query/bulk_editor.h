#pragma once

#include "proto/document/batch_visit.h"
#include "proto/document/edit/edit.h"

#include <atomic>

namespace pg {

/// Changes what a path or a search finds. In a long list, the threads that find it also work out the changes.
template <typename Found, typename Tally>
class BulkEditor {
public:
    /// Must be thread-safe, and only counts when it gets no edit.
    using Change = std::function<Status(Edit*, const Found&, Tally&)>;

    BulkEditor(Edit* edit, Change change)
        : m_edit(edit), m_change(std::move(change)), m_sharesWork(!edit || edit->takesParts()) {}

    /// Tells whether to go on.
    bool visit(const Found& found) { return (m_status = m_change(m_edit, found, m_tally)).ok(); }
    const BatchVisit<Found>* batchVisit() const { return &m_batchVisit; }

    Result<Tally> result() const { return m_status ? Result<Tally>(m_tally) : m_status.error(); }

private:
    std::function<bool()> prepare(std::span<const Found> batch, const Node& list, Range indexes) {
        if (constexpr std::size_t fewestWorthIt = 32; batch.size() < fewestWorthIt || !m_sharesWork)
            return {};
        Tally tally{};
        const auto changeAll = [&](Edit* edit) -> Status {
            for (const Found& found : batch)
                PG_TRY(m_change(edit, found, tally));
            return {};
        };
        std::shared_ptr<Edit::Part> part;
        if (m_edit)
            part = Edit::partOf(list, indexes, [&](Edit& edit) { return changeAll(&edit); });
        // What stands in the way of one part mostly does so of the next too.
        if (m_edit ? !part : !changeAll(nullptr)) {
            m_sharesWork = false;
            return {};
        }
        return [this, tally, part] {
            m_tally += tally;
            return !part || (m_status = m_edit->add(*part)).ok();
        };
    }

    Edit* m_edit;
    Change m_change;
    BatchVisit<Found> m_batchVisit = std::bind_front(&BulkEditor::prepare, this);
    std::atomic<bool> m_sharesWork;
    Tally m_tally{};
    Status m_status;
};

} // namespace pg
