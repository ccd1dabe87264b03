#include "proto/lenses/support/names_lens.h"

#include "proto/lenses/support/nodes.h"

#include <set>

namespace pg {
namespace {

bool isUse(Mention::Role role) {
    return role != Mention::Role::Definition && role != Mention::Role::Opaque;
}

} // namespace

class NamesLens::Referents {
public:
    Referents(const NamesLens& lens, const Node& node)
        : m_lens(lens), m_model(lens.modelOf(node)), m_bookmarks(node) {}

    Status find(std::span<const Mention> mentions, Progress& progress) {
        NameFilter names(mentions.size());
        for (const Mention& mention : mentions)
            names.add(mention.name);
        PG_TRY(m_lens.logMentions(m_model, names, m_bookmarks, m_log, progress));
        PG_TRY(m_log.seal());
        m_index.emplace(m_log, Range{0, m_log.size()});
        return {};
    }

    std::optional<Link> definerOf(const Mention& mention) const {
        const std::optional<LoggedMention> definition = m_index->definitionOf(LoggedMention::of(mention, 0));
        return definition ? std::optional(m_lens.ownerOf(restored({&*definition, 1}).front())) : std::nullopt;
    }

    std::vector<Mention> usesOf(const Mention& mention) const {
        std::vector<LoggedMention> same = m_index->sameAs(LoggedMention::of(mention, 0));
        std::erase_if(same, [](const LoggedMention& other) { return !isUse(other.role); });
        return restored(same);
    }

private:
    std::vector<Mention> restored(std::span<const LoggedMention> logged) const {
        std::vector<Bookmarks::Mark> marks(logged.size());
        std::ranges::transform(logged, marks.begin(), &LoggedMention::mark);
        std::vector<Mention> mentions;
        for (const Node& node : m_bookmarks.nodesAt(marks))
            mentions.push_back(m_lens.mentionAt(node, logged[mentions.size()].isKey).value_or(Mention{node}));
        return mentions;
    }

    const NamesLens& m_lens;
    Node m_model;
    Bookmarks m_bookmarks;
    MentionLog m_log;
    std::optional<MentionIndex> m_index;
};

std::optional<Mention> NamesLens::mentionAt(const Node& node, bool isKey) const {
    constexpr Offset longestName = 1 << 16;
    if (!node.isPresent() || !node.field())
        return std::nullopt;
    const bool isString = node.kind() != Node::Kind::List && isStringOrBytes(node.field()->type);
    Mention mention{node, isKey};
    if ((!isKey && !isString) || !classify(mention) || mention.scopes.empty())
        return std::nullopt;
    if (mention.role == Mention::Role::Opaque)
        return mention;
    if (isKey || node.approximateLength() <= longestName)
        mention.text = isKey ? keyOf(node) : node.string();
    const std::string_view text = mention.text;
    const std::string_view name = mention.role == Mention::Role::Definition ? text : m_format.nameIn(text);
    mention.name = name;
    mention.nameAt = name.data() - text.data();
    if (mention.role == Mention::Role::Definition)
        mention.fieldPathHash = std::hash<std::string>()(node.fieldPath());
    return name.empty() ? std::nullopt : std::optional(std::move(mention));
}

Status NamesLens::logMentions(const Node& model, const NameFilter& names, Bookmarks& bookmarks,
                              MentionLog& log, Progress& progress, const IsChanged& isChanged) const {
    const auto read = [this](const Node& node, bool isKey) { return mentionAt(node, isKey); };
    const auto keep = [&](const Mention& mention) {
        LoggedMention logged = LoggedMention::of(mention, bookmarks.markOf(mention.node));
        logged.isChanged = isChanged && !mention.isKey && isChanged(logged.mark);
        if (!logged.isChanged || !isUse(mention.role))
            log.add(logged);
    };
    return searchNames(model, {names, m_format.nameIn, m_format.tensorType, read}, keep, progress);
}

bool NamesLens::isLink(const Node& node) const {
    const std::optional<Mention> mention = mentionAt(node);
    return mention && isUse(mention->role) &&
           (mention->role != Mention::Role::MayUse || isLikelyUse(*mention));
}

std::vector<Mention> NamesLens::subjectsOf(const Node& node) const {
    std::vector<Mention> subjects;
    for (const Node& string : node.hasFields() ? definitionsIn(node) : std::vector{node})
        if (std::optional<Mention> mention = mentionAt(string);
            mention && mention->role != Mention::Role::Opaque)
            subjects.push_back(std::move(*mention));
    return subjects;
}

bool NamesLens::canBeReferredTo(const Node& node) const {
    const std::vector<Mention> subjects = subjectsOf(node);
    return !subjects.empty() && (subjects.front().role != Mention::Role::MayUse || isLink(node));
}

Result<Link> NamesLens::follow(const Node& link, const QString& /*file*/, Progress& progress) const {
    const Mention mention = mentionAt(link).value_or(Mention());
    Referents referents(*this, link);
    PG_TRY(referents.find({&mention, 1}, progress));
    if (std::optional<Link> definer = referents.definerOf(mention))
        return *std::move(definer);
    return Error{Error::Kind::NotFound,
                 QObject::tr("Nothing here is named “%1”.").arg(shortText(mention.name))};
}

Result<std::vector<Link>> NamesLens::references(const Node& node, Progress& progress) const {
    const std::vector<Mention> subjects = subjectsOf(node);
    Referents referents(*this, node);
    PG_TRY(referents.find(subjects, progress));
    std::vector<Link> links;
    for (const Mention& subject : subjects)
        for (const Mention& use : referents.usesOf(subject))
            links.push_back(linkTo(use.node, ownerOf(use).label, shortText(use.text)));
    return links;
}

bool NamesLens::isGraphNode(const Node& node) const {
    return typeNameOf(node) == m_format.nodeType && node.isElement();
}

Result<Neighbourhood> NamesLens::neighbourhood(const Node& node, Progress& progress) const {
    const std::vector<Mention> outputs = subjectsOf(node);
    std::vector<Mention> inputs;
    for (const Node& input : elementsOf(node.child("input")))
        if (std::optional<Mention> mention = mentionAt(input))
            inputs.push_back(std::move(*mention));
    std::vector<Mention> all = outputs;
    all.insert(all.end(), inputs.begin(), inputs.end());
    Referents referents(*this, node);
    PG_TRY(referents.find(all, progress));

    Neighbourhood around{ownerOf({node.child("name")})};
    for (const Mention& input : inputs)
        around.producers.push_back(
            referents.definerOf(input).value_or(Link{shortText(input.text), QObject::tr("not found")}));
    std::set<std::string> seen;
    for (const Mention& output : outputs)
        for (const Mention& use : referents.usesOf(output))
            if (Link owner = ownerOf(use);
                !owner.detail.isEmpty() && owner.path != around.centre.path && seen.insert(owner.path).second)
                around.consumers.push_back(std::move(owner));
    return around;
}

} // namespace pg
