#include "proto/lenses/support/renamer.h"

#include "proto/lenses/support/nodes.h"

namespace pg {

/// Picks the renames out of an edit's changes, hands each to the renamer of its model, and changes what has
/// to follow.
class NamesLens::RenameWatch final : public Companion {
public:
    explicit RenameWatch(const NamesLens& lens) : m_lens(lens) {}

    void hear(const AskedChange& change) override {
        const Node& node = change.node;
        const bool isSet = change.kind == AskedChange::Kind::Set;
        if ((!isSet && change.kind != AskedChange::Kind::Remove) || !node.isPresent() ||
            node.kind() != Node::Kind::Scalar)
            return;
        if (!m_plan)
            m_plan.emplace(node);
        m_changed.push_back(m_plan->bookmarks.markOf(node));
        const std::optional<Mention> from = isSet ? m_lens.mentionAt(node) : std::nullopt;
        if (from && (from->role == Mention::Role::Definition || from->role == Mention::Role::Export)) {
            const Node model = m_lens.modelOf(node);
            m_renamers.try_emplace(model.path(), m_lens, model, *m_plan)
                .first->second.add(*from, change.value.bytes);
        }
    }

    Status plan() override {
        if (m_renamers.empty())
            return {};
        PG_TRY(findMentions());
        for (; !m_renamers.empty(); m_renamers.erase(m_renamers.begin()))
            PG_TRY(m_renamers.begin()->second.findFollowers());
        const auto placeOf = [&](const Follower& follower) { return offsetOf(follower); };
        if (!std::ranges::is_sorted(m_plan->followers, {}, placeOf))
            std::ranges::stable_sort(m_plan->followers, {}, placeOf);
        return {};
    }

    Status accompany(Edit& edit, Offset end) override {
        for (; m_plan && m_done < m_plan->followers.size() && offsetOf(m_plan->followers[m_done]) < end;
             ++m_done) {
            if (m_done % foundAtOnce == 0)
                findNextNodes();
            PG_TRY(follow(edit, m_plan->followers[m_done], m_nextNodes[m_done % foundAtOnce]));
        }
        return {};
    }

    void rewind() override { m_done = 0; }

private:
    using Follower = RenamePlan::Follower;

    static constexpr std::size_t foundAtOnce = 512;

    Status findMentions() {
        std::deque<Bookmarks::Mark> changed = std::exchange(m_changed, {});
        if (!std::ranges::is_sorted(changed))
            std::ranges::sort(changed);
        PG_TRY(m_plan->renames.seal());
        for (auto& [path, renamer] : m_renamers)
            PG_TRY(renamer.findMentions(
                [&](Bookmarks::Mark mark) { return std::ranges::binary_search(changed, mark); }));
        return m_plan->mentions.seal();
    }

    Offset offsetOf(const Follower& follower) const {
        return m_plan->bookmarks.offsetOf(m_plan->mentions.at(follower.mention).mark);
    }

    void findNextNodes() {
        std::vector<Bookmarks::Mark> marks;
        for (std::size_t i = m_done; i < std::min(m_plan->followers.size(), m_done + foundAtOnce); ++i)
            marks.push_back(m_plan->mentions.at(m_plan->followers[i].mention).mark);
        m_nextNodes = m_plan->bookmarks.nodesAt(marks);
    }

    Status follow(Edit& edit, const Follower& follower, const Node& node) const {
        const LoggedMention mention = m_plan->mentions.at(follower.mention);
        std::string text = mention.isKey ? keyOf(node) : node.string();
        text.replace(mention.nameAt, mention.name.size(), m_plan->renames.at(follower.rename).newName);
        return mention.isKey ? edit.rename(node, Value::ofString(std::move(text)))
                             : setString(edit, node, std::move(text));
    }

    const NamesLens& m_lens;
    std::optional<RenamePlan> m_plan;
    std::deque<Bookmarks::Mark> m_changed;
    std::map<std::string, Renamer> m_renamers; ///< By the path of their model.
    std::size_t m_done = 0;
    std::vector<Node> m_nextNodes;
};

std::unique_ptr<Companion> NamesLens::newCompanion() const {
    return std::make_unique<RenameWatch>(*this);
}

} // namespace pg
