// How an Edit starts, takes in parts, starts again and ends. The changes themselves are in edit.cpp.

#include "proto/document/edit/changes.h"
#include "proto/document/edit/edit.h"

namespace pg {

Edit::Edit(const Node& node) : Edit(node, 0) {}
Edit::Edit(const Node& node, Count batch) : m_changes(std::make_unique<Changes>(node, batch)) {}
Edit::Edit(Edit&&) noexcept = default;
Edit& Edit::operator=(Edit&&) noexcept = default;
Edit::~Edit() = default;

Result<Revision> Edit::make(const Node& node, const std::function<Status(Edit&)>& fill, Count batch) {
    std::optional<Companions> planned;
    for (bool takesParts = true;;) {
        Edit edit(node, batch);
        if (!takesParts)
            edit.m_changes->refuseParts();
        Companions& companions = edit.m_changes->companions();
        const bool isReplay = planned.has_value();
        if (isReplay)
            companions = *std::exchange(planned, std::nullopt);
        const Status filled = fill(edit);
        Result<Revision> revision = filled ? edit.commit() : filled.error();
        if (!edit.m_changes->hasSettlingFailed())
            return revision;
        // The companions' changes are known now, so they can be made in passing.
        if (!isReplay && companions.arePlanned()) {
            planned = std::move(companions);
            planned->rewind();
        } else if (edit.m_changes->hasParts()) {
            takesParts = false;
        } else {
            batch = 0;
        }
    }
}

void Edit::mayGoBackTo(Offset at) {
    m_changes->mayGoBackTo(at);
}

struct Edit::Part {
    Edit edit;
    Range elements;
};

std::shared_ptr<Edit::Part> Edit::partOf(const Node& list, Range indexes,
                                         const std::function<Status(Edit&)>& fill) {
    constexpr Count neverSettled = std::numeric_limits<Count>::max();
    Edit edit(list, neverSettled);
    edit.m_changes->startAsPart(list);
    if (!fill(edit) || !edit.m_remark.isEmpty() || !edit.m_changes->finishAsPart())
        return nullptr;
    const Range elements{list.at(indexes.begin).range().begin, list.at(indexes.end - 1).range().end};
    return std::make_shared<Part>(Part{std::move(edit), elements});
}

bool Edit::takesParts() const {
    return m_changes->takesParts();
}

Status Edit::add(Part& part) {
    return m_changes->absorb(*part.edit.m_changes, part.elements);
}

Status Edit::admit(const Node& node) {
    if (node && m_changes->companions().arePlanned())
        PG_TRY(m_changes->companions().accompany(*this, node.range().begin));
    return m_changes->admit(node);
}

Result<Revision> Edit::commit() {
    mayGoBackTo(Companion::endOfAll);
    PG_TRY(m_changes->companions().plan());
    PG_TRY(m_changes->companions().accompany(*this, Companion::endOfAll));
    Result<Revision> revision = m_changes->commit();
    if (revision)
        revision->remark = m_remark;
    return revision;
}

} // namespace pg
