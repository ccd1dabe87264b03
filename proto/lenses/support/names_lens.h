#pragma once

#include "proto/document/lens.h"
#include "proto/document/lens/companions.h"
#include "proto/document/lens/links.h"
#include "proto/lenses/support/mention_log.h"

namespace pg {

/// Links, references, renames and neighbours for a format whose parts refer to one another by name. A format
/// only says what each string is.
class NamesLens : public Lens, public LinkLens, public GraphNodeLens, public CompanionLens {
public:
    std::vector<std::string> subjects() const override { return {}; }

    bool isLink(const Node& node) const override;
    bool canBeReferredTo(const Node& node) const override;
    Result<Link> follow(const Node& link, const QString& file, Progress& progress) const override;
    Result<std::vector<Link>> references(const Node& node, Progress& progress) const override;

    bool isGraphNode(const Node& node) const override;
    Result<Neighbourhood> neighbourhood(const Node& node, Progress& progress) const override;

    std::unique_ptr<Companion> newCompanion() const override;

protected:
    struct Format {
        std::string_view nodeType;   ///< Has `input` and `name`.
        std::string_view tensorType; ///< See NameSearch::dataType.
        std::string_view (*nameIn)(std::string_view);
    };

    explicit NamesLens(Format format) : m_format(format) {}

    /// Fills in the role and the scopes of a string or a key; false when it is no mention.
    virtual bool classify(Mention& mention) const = 0;

    /// Whether a mention that may be a use is worth offering as a link. Must be quick.
    virtual bool isLikelyUse(const Mention& mention) const = 0;

    /// The message that holds every mention of what a node mentions.
    virtual Node modelOf(const Node& node) const = 0;

    /// The strings that define what a message gives to others, such as a node's outputs.
    virtual std::vector<Node> definitionsIn(const Node& message) const = 0;

    /// The message that a mention belongs to, such as a node or a signature, with a label for it. One without
    /// a detail only annotates, and is not drawn as a consumer.
    virtual Link ownerOf(const Mention& mention) const = 0;

    /// Fails when a definition in a scope cannot take a name.
    virtual Status checkName(std::string_view scope, std::string_view name) const = 0;

private:
    class Renamer;
    class RenameWatch;

    std::optional<Mention> mentionAt(const Node& node, bool isKey = false) const;
    std::vector<Mention> subjectsOf(const Node& node) const;

    /// Whether the edit in hand sets or removes a value.
    using IsChanged = std::function<bool(Bookmarks::Mark)>;

    /// Adds a model's mentions of some names to a log. Of what is changed, it takes only the definitions.
    Status logMentions(const Node& model, const NameFilter& names, Bookmarks& bookmarks, MentionLog& log,
                       Progress& progress, const IsChanged& isChanged = {}) const;

    /// What some mentions of one model stand for, and what else stands for that.
    class Referents;

    Format m_format;
};

} // namespace pg
