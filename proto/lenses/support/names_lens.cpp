#include "proto/lenses/support/names_lens.h"

#include "proto/lenses/support/nodes.h"

#include <set>

namespace pg {
namespace {

NameSet namesOf(std::span<const Mention> mentions) {
    NameSet names;
    for (const Mention& mention : mentions)
        names.insert(mention.name);
    return names;
}

bool isUse(const Mention& mention) {
    return mention.role != Mention::Role::Definition && mention.role != Mention::Role::Opaque;
}

/// Whether unknown bytes hold a name as a whole word, or as a whole string of the binary format.
bool holdsName(std::string_view bytes, std::string_view name) {
    const auto isInName = [&](std::size_t at) {
        return at < bytes.size() && (QChar::isLetterOrNumber(static_cast<unsigned char>(bytes[at]) & 0x7fU) ||
                                     bytes[at] == '_' || bytes[at] == '/');
    };
    for (std::size_t at = bytes.find(name); at != std::string_view::npos; at = bytes.find(name, at + 1)) {
        const std::size_t end = at + name.size();
        const bool hasOwnLength = at > 0 && static_cast<unsigned char>(bytes[at - 1]) == name.size();
        const bool lengthMayBeLetter = name.size() >= 40;
        if (hasOwnLength || (!isInName(end) && (lengthMayBeLetter || !isInName(at - 1))))
            return true;
    }
    return false;
}

} // namespace

void NamesLens::Index::seal() {
    for (auto& [name, namesakes] : m_byName) {
        for (const Mention& mention : namesakes.mentions)
            for (const std::string& scope : mention.scopes)
                namesakes.byScope.push_back({scope, &mention});
        std::ranges::sort(namesakes.byScope, {}, [](const Sighting& sighting) {
            return std::tuple(sighting.scope, !sighting.isDefinition(), sighting.mention);
        });
    }
}

std::span<const NamesLens::Index::Sighting> NamesLens::Index::of(const std::string& name,
                                                                 std::string_view scope) const {
    const auto found = m_byName.find(name);
    if (found == m_byName.end())
        return {};
    const auto inScope = std::ranges::equal_range(found->second.byScope, scope, {}, &Sighting::scope);
    return {inScope.begin(), inScope.end()};
}

const Mention* NamesLens::Index::definitionOf(const Mention& mention) const {
    for (const std::string& scope : mention.scopes)
        if (const std::span<const Sighting> seen = of(mention.name, scope);
            !seen.empty() && seen.front().isDefinition())
            return seen.front().mention;
    return nullptr;
}

std::vector<const Mention*> NamesLens::Index::sameAs(const Mention& mention) const {
    const Mention* definition = definitionOf(mention);
    std::vector<const Mention*> same;
    for (const Sighting& sighting : of(mention.name, (definition ? *definition : mention).scopes.front())) {
        const Mention& other = *sighting.mention;
        if (definition ? definitionOf(other) == definition : other.scopes == mention.scopes)
            same.push_back(&other);
    }
    return same;
}

std::optional<Mention> NamesLens::mentionAt(const Node& node, bool isKey) const {
    constexpr Offset longestName = 1 << 16;
    if (!node.isPresent() || !node.field())
        return std::nullopt;
    const bool isString = node.kind() == Node::Kind::Scalar && isStringOrBytes(node.field()->type);
    Mention mention{node, isKey};
    if ((!isKey && !isString) || !classify(mention) || mention.scopes.empty())
        return std::nullopt;
    if (mention.role == Mention::Role::Opaque || isKey || node.approximateLength() <= longestName)
        mention.text = isKey ? keyOf(node) : node.string();
    const std::string_view text = mention.text;
    const std::string_view name = mention.role == Mention::Role::Definition ? text : m_format.nameIn(text);
    mention.name = name;
    mention.nameAt = name.data() - text.data();
    return mention.name.empty() && mention.role != Mention::Role::Opaque ? std::nullopt
                                                                         : std::optional(mention);
}

Result<NamesLens::Index> NamesLens::indexOf(const Node& model, const NameSet& names, Progress& progress,
                                            const std::function<bool(Mention&)>& admit) const {
    Index index;
    const auto visit = [&](const Node& node, bool isKey) {
        std::optional<Mention> mention = mentionAt(node, isKey);
        if (mention && mention->role != Mention::Role::Opaque)
            return !admit || admit(*mention) ? index.add(std::move(*mention)) : void();
        for (auto name = names.begin(); mention && name != names.end(); ++name)
            if (holdsName(mention->text, *name))
                index.add({node, false, Mention::Role::Opaque, {}, *name, 0, mention->scopes});
    };
    PG_TRY(searchNames(model, {names, m_format.nameIn, m_format.tensorType, visit}, progress));
    index.seal();
    return index;
}

bool NamesLens::isLink(const Node& node) const {
    const std::optional<Mention> mention = mentionAt(node);
    return mention && isUse(*mention) && (mention->role != Mention::Role::MayUse || isLikelyUse(*mention));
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
    const Result<Index> index = indexOf(modelOf(link), {mention.name}, progress);
    PG_TRY(index);
    if (const Mention* definition = index->definitionOf(mention))
        return ownerOf(*definition);
    return Error{Error::Kind::NotFound,
                 QObject::tr("Nothing here is named “%1”.").arg(shortText(mention.name))};
}

Result<std::vector<Link>> NamesLens::references(const Node& node, Progress& progress) const {
    const std::vector<Mention> subjects = subjectsOf(node);
    const Result<Index> index = indexOf(modelOf(node), namesOf(subjects), progress);
    PG_TRY(index);
    std::vector<Link> links;
    for (const Mention& subject : subjects)
        for (const Mention* mention : index->sameAs(subject))
            if (isUse(*mention))
                links.push_back(linkTo(mention->node, ownerOf(*mention).label, shortText(mention->text)));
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
    NameSet names = namesOf(outputs);
    names.merge(namesOf(inputs));
    const Result<Index> index = indexOf(modelOf(node), names, progress);
    PG_TRY(index);

    Neighbourhood around{ownerOf({node.child("name")})};
    for (const Mention& input : inputs) {
        const Mention* definition = index->definitionOf(input);
        around.producers.push_back(definition ? ownerOf(*definition)
                                              : Link{shortText(input.text), QObject::tr("not found")});
    }
    std::set<std::string> seen;
    for (const Mention& output : outputs)
        for (const Mention* mention : index->sameAs(output))
            if (Link owner = ownerOf(*mention); isUse(*mention) && !owner.detail.isEmpty() &&
                                                owner.path != around.centre.path &&
                                                seen.insert(owner.path).second)
                around.consumers.push_back(std::move(owner));
    return around;
}

} // namespace pg
