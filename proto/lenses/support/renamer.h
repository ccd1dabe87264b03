#pragma once

#include "proto/lenses/support/names_lens.h"

#include <deque>

namespace pg {

/// What the renames of one edit come to, in all of its models.
struct RenamePlan {
    /// A mention that has to follow a rename.
    struct Follower {
        std::uint32_t mention = 0;
        std::uint32_t rename = 0;
    };

    explicit RenamePlan(const Node& node) : bookmarks(node) {}

    Bookmarks bookmarks;
    MentionLog renames;
    MentionLog mentions;
    std::deque<Follower> followers;
};

/// Carries the renames of one model over to every mention, all at once, so that two names may be swapped.
/// What the caller has changed is left to the caller.
class NamesLens::Renamer {
public:
    Renamer(const NamesLens& lens, Node model, RenamePlan& plan);

    void add(const Mention& from, std::string_view to);

    /// Once the plan's renames are sealed.
    Status findMentions(const IsChanged& isChanged);

    /// Once its mentions are sealed too. Refuses renames that would break the model.
    Status findFollowers();

private:
    using Numbers = std::vector<std::uint32_t>;
    using Follower = RenamePlan::Follower;

    void dropNeedless();
    bool isRename(const LoggedMention& rename) const;

    /// By the old or the new name, and its home.
    HashIndex indexBy(std::string_view LoggedMention::* name, const Numbers& renames) const;
    std::optional<LoggedMention> latestIn(const HashIndex& index, std::string_view LoggedMention::* name,
                                          const LoggedMention& like) const;

    Status planFollowers(Numbers renames);
    Status checkOpaque(LoggedMention opaque, const Numbers& renames) const;
    Status checkNewNames() const;
    Status checkIsFree(const LoggedMention& rename, const HashIndex& byNewName) const;
    std::optional<LoggedMention> holderOf(std::string_view name, std::span<const std::string> scopes) const;
    Error refusal(const LoggedMention& rename, const QString& reason) const;

    Node nodeOf(const LoggedMention& mention) const;

    const NamesLens& m_lens;
    Node m_model;
    RenamePlan& m_plan;
    Numbers m_renames;
    Range m_mentions;
    std::optional<MentionIndex> m_index;
    std::vector<bool> m_isFollower; ///< Counted from the first of its mentions.
};

} // namespace pg
