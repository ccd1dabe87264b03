#pragma once

#include "proto/lenses/support/names_lens.h"

#include <deque>

namespace pg {

/// Carries the renames of one model over to every mention, all at once, so that two names may be swapped.
/// What the caller has changed is left to the caller.
class NamesLens::Renamer {
public:
    Renamer(const NamesLens& lens, Node model, Bookmarks& bookmarks);

    void add(const Mention& from, std::string_view to);

    /// Call this after the last add(). Refuses renames that would break the model.
    Status plan(const IsChanged& isChanged);

    /// Makes the planned changes that begin before `end`, in the order of the file, and tells whether that
    /// was the last of them.
    Result<bool> apply(Edit& edit, Offset end);
    void rewind() { m_applied = 0; }

private:
    using Numbers = std::vector<std::uint32_t>;

    /// A mention that has to follow a rename.
    struct Follower {
        std::uint32_t mention = 0;
        std::uint32_t rename = 0;
    };

    Numbers withoutNeedless() const;
    bool isRename(const LoggedMention& rename) const;

    /// By the old or the new name, and its home.
    HashIndex indexBy(std::string_view LoggedMention::* name, const Numbers& renames) const;
    std::optional<LoggedMention> latestIn(const HashIndex& index, std::string_view LoggedMention::* name,
                                          const LoggedMention& like) const;

    Status planFollowers(Numbers renames);
    Status checkOpaque(LoggedMention opaque, const Numbers& renames) const;
    Status checkNewNames(const Numbers& renames) const;
    Status checkIsFree(const LoggedMention& rename, const HashIndex& byNewName) const;
    std::optional<LoggedMention> holderOf(std::string_view name, std::span<const std::string> scopes) const;
    Error refusal(const LoggedMention& rename, const QString& reason) const;

    Node nodeOf(const LoggedMention& mention) const;
    Offset offsetOf(const Follower& follower) const;

    const NamesLens& m_lens;
    Node m_model;
    Bookmarks& m_bookmarks;
    MentionLog m_renames;
    std::optional<MentionIndex> m_index;
    std::deque<Follower> m_followers;
    std::vector<bool> m_isFollower;
    std::size_t m_applied = 0;
    std::vector<Node> m_nextNodes;
};

} // namespace pg
