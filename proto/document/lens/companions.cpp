#include "proto/document/lens/companions.h"

#include "proto/document/lens/skills.h"
#include "proto/document/node/node_data.h"

namespace pg {
namespace {

class GatheringCompanion final : public Companion {
public:
    explicit GatheringCompanion(const GatheringCompanionLens& lens) : m_lens(lens) {}

    void hear(const AskedChange& change) override { m_changes.push_back(change); }
    Status accompany(Edit& edit, Offset end) override {
        return end == endOfAll ? m_lens.accompany(edit, m_changes) : Status();
    }

private:
    const GatheringCompanionLens& m_lens;
    std::vector<AskedChange> m_changes;
};

} // namespace

std::unique_ptr<Companion> GatheringCompanionLens::newCompanion() const {
    return std::make_unique<GatheringCompanion>(*this);
}

AskedChange AskedChange::ofSet(const Node& node, const Value& value) {
    const NodeData& data = node.data();
    const bool isKey = data.parent && data.parent->isMapEntry() && node.field() && node.field()->number == 1;
    AskedChange change =
        isKey ? of(Node(data.parent).child(node.field()->owner->valueField()), &Edit::rename, value)
              : of(node, &Edit::set, value);
    change.kind = isKey ? Kind::Rename : Kind::Set;
    change.value = value;
    return change;
}

AskedChange AskedChange::ofMove(const Node& element, Count before) {
    AskedChange change = of(element, &Edit::move, before);
    change.kind = Kind::Arrange;
    return change;
}

Companions::Companions(const Node& node) {
    for (const CompanionLens* lens : lensesIn<CompanionLens>(node.interpretation()->lenses.get()))
        m_watchers.push_back({lens, lens->watchedFields(), {}});
}

std::uint64_t Companions::watchersOf(const Node& node) {
    std::uint64_t watchers = 0;
    for (const NodeData* data = &node.data(); data && !m_watchers.empty(); data = data->parent.get()) {
        const FieldType* field = data->item.type;
        const auto [entry, isNew] = m_byField.try_emplace(field, 0);
        for (std::size_t i = 0; isNew && field && i < m_watchers.size(); ++i) {
            if (std::ranges::count(m_watchers[i].fields, std::string(field->descriptor->full_name())) > 0)
                entry->second |= std::uint64_t{1} << i;
        }
        watchers |= entry->second;
    }
    return watchers;
}

void Companions::tell(std::uint64_t watchers, const AskedChange& change) {
    for (std::size_t i = 0; i < m_watchers.size(); ++i) {
        if ((watchers >> i & 1) == 0)
            continue;
        std::unique_ptr<Companion>& companion = m_watchers[i].companion;
        if (!companion)
            companion = m_watchers[i].lens->newCompanion();
        companion->hear(change);
    }
}

bool Companions::haveHeard() const {
    return std::ranges::any_of(m_watchers,
                               [](const Watcher& watcher) { return watcher.companion != nullptr; });
}

Status Companions::plan() {
    if (m_arePlanned)
        return {};
    std::erase_if(m_watchers, [](const Watcher& watcher) { return !watcher.companion; });
    for (const Watcher& watcher : m_watchers)
        PG_TRY(watcher.companion->plan());
    m_arePlanned = true;
    return {};
}

Status Companions::accompany(Edit& edit, Offset end) {
    if (!m_arePlanned || m_isInChange)
        return {};
    const Noting inChange(m_isInChange, true);
    for (const Watcher& watcher : m_watchers)
        PG_TRY(watcher.companion->accompany(edit, end));
    return {};
}

void Companions::rewind() {
    for (const Watcher& watcher : m_watchers)
        watcher.companion->rewind();
}

} // namespace pg
