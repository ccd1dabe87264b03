#pragma once

#include "proto/document/lens.h"
#include "proto/document/lens/companions.h"
#include "proto/document/lens/links.h"
#include "proto/lenses/support/mentions.h"

namespace pg {

/// One place where a model spells a name.
struct Mention {
    enum class Role : std::uint8_t {
        Use,
        Definition,
        Export, ///< A use that people rename as if it were the definition, such as a graph's output.
        MayUse, ///< A use if anything has that name.
        Opaque, ///< Bytes that may use it in a way that cannot be followed.
    };

    Node node; ///< A string, or the map value whose key it is.
    bool isKey = false;
    Role role = Role::Use;
    std::string text; ///< The name with whatever goes around it.
    std::string name;
    std::size_t nameAt = 0; ///< In the text.

    /// The namespaces that it sees, innermost first. A definition goes in the first.
    std::vector<std::string> scopes;

    /// Where a mention is that has let go of its node and its text, to save memory.
    struct Detached {
        std::string path;
        std::string fieldPath;
    };
    std::shared_ptr<const Detached> detached;

    void detach();
    std::string path() const { return detached ? detached->path : node.path(); }

    /// Its text with another name.
    std::string renamed(std::string_view newName) const {
        return std::string(text).replace(nameAt, name.size(), newName);
    }
};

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

    /// Fails when a definition cannot take a name.
    virtual Status checkName(const Mention& definition, std::string_view name) const = 0;

private:
    /// Every mention of some names in a model.
    class Index;
    class Renamer;
    class RenameWatch;

    std::optional<Mention> mentionAt(const Node& node, bool isKey = false) const;
    std::vector<Mention> subjectsOf(const Node& node) const;

    /// `admit` may alter each mention that is not opaque, or turn it down.
    Result<Index> indexOf(const Node& model, const NameSet& names, Progress& progress,
                          const std::function<bool(Mention&)>& admit = {}) const;

    Format m_format;
};

class NamesLens::Index {
public:
    /// A mention in one of the scopes that it sees.
    struct Sighting {
        std::string_view scope;
        const Mention* mention = nullptr;

        bool isDefinition() const {
            return mention->role == Mention::Role::Definition && mention->scopes.front() == scope;
        }
    };

    Index() = default;
    Index(Index&&) = default; ///< A copy would point into the original.

    void add(Mention mention) { m_byName[mention.name].mentions.push_back(std::move(mention)); }

    /// Call this between the last add() and the first question.
    void seal();

    /// The mentions of a name that see a scope: its definitions there, then the rest, as they were added.
    std::span<const Sighting> of(const std::string& name, std::string_view scope) const;

    /// What a mention stands for; null when nothing defines it.
    const Mention* definitionOf(const Mention& mention) const;

    /// The mentions that stand for the same thing as this one, which is among them.
    std::vector<const Mention*> sameAs(const Mention& mention) const;

private:
    struct Namesakes {
        std::vector<Mention> mentions;
        std::vector<Sighting> byScope;
    };

    std::unordered_map<std::string, Namesakes> m_byName;
};

} // namespace pg
