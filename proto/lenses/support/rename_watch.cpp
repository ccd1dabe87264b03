#include "proto/lenses/support/renamer.h"

namespace pg {

/// Picks the renames out of an edit's changes, and hands each to the renamer of its model.
class NamesLens::RenameWatch final : public Companion {
public:
    explicit RenameWatch(const NamesLens& lens) : m_lens(lens) {}

    void hear(const AskedChange& change) override {
        const Node& node = change.node;
        const bool isSet = change.kind == AskedChange::Kind::Set;
        if ((!isSet && change.kind != AskedChange::Kind::Remove) || !node.isPresent() ||
            node.kind() != Node::Kind::Scalar)
            return;
        if (!m_bookmarks)
            m_bookmarks.emplace(node);
        m_changed.push_back(m_bookmarks->markOf(node));
        const std::optional<Mention> from = isSet ? m_lens.mentionAt(node) : std::nullopt;
        if (from && (from->role == Mention::Role::Definition || from->role == Mention::Role::Export)) {
            const Node model = m_lens.modelOf(node);
            m_renamers.try_emplace({model.range().begin, model.path()}, m_lens, model, *m_bookmarks)
                .first->second.add(*from, change.value.bytes);
        }
    }

    Status plan() override {
        if (!m_renamers.empty() && !std::ranges::is_sorted(m_changed))
            std::ranges::sort(m_changed);
        for (auto& [place, renamer] : m_renamers)
            PG_TRY(renamer.plan(
                [&](Bookmarks::Mark mark) { return std::ranges::binary_search(m_changed, mark); }));
        m_changed = {};
        rewind();
        return {};
    }

    Status accompany(Edit& edit, Offset end) override {
        for (; m_next != m_renamers.end(); ++m_next) {
            const Result<bool> isDone = m_next->second.apply(edit, end);
            PG_TRY(isDone);
            if (!*isDone)
                break;
        }
        return {};
    }

    void rewind() override {
        m_next = m_renamers.begin();
        for (auto& [place, renamer] : m_renamers)
            renamer.rewind();
    }

private:
    /// In the order of the file.
    using Renamers = std::map<std::pair<Offset, std::string>, Renamer>;

    const NamesLens& m_lens;
    std::optional<Bookmarks> m_bookmarks;
    std::deque<Bookmarks::Mark> m_changed;
    Renamers m_renamers;
    Renamers::iterator m_next;
};

std::unique_ptr<Companion> NamesLens::newCompanion() const {
    return std::make_unique<RenameWatch>(*this);
}

} // namespace pg
