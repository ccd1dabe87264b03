#include "proto/lenses/support/renamer.h"

#include "proto/lenses/support/nodes.h"
#include "proto/query/chunks.h"

namespace pg {
namespace {

constexpr Count mentionsInChunk = 4096;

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

NamesLens::Renamer::Renamer(const NamesLens& lens, Node model, RenamePlan& plan)
    : m_lens(lens), m_model(std::move(model)), m_plan(plan) {}

void NamesLens::Renamer::add(const Mention& from, std::string_view to) {
    LoggedMention rename = LoggedMention::of(from, m_plan.bookmarks.markOf(from.node));
    rename.newName = to;
    m_renames.push_back(m_plan.renames.add(rename));
}

Status NamesLens::Renamer::findMentions(const IsChanged& isChanged) {
    dropNeedless();
    NameFilter names(2 * m_renames.size());
    for (const std::uint32_t number : m_renames) {
        names.add(m_plan.renames.at(number).name);
        names.add(m_plan.renames.at(number).newName);
    }
    m_mentions.begin = m_plan.mentions.size();
    PG_TRY(m_lens.logMentions(std::exchange(m_model, {}), names, m_plan.bookmarks, m_plan.mentions,
                              Progress::unwatched(), isChanged));
    m_mentions.end = m_plan.mentions.size();
    return {};
}

Status NamesLens::Renamer::findFollowers() {
    m_index.emplace(m_plan.mentions, m_mentions);
    std::erase_if(m_renames, [&](std::uint32_t number) {
        const LoggedMention rename = m_plan.renames.at(number);
        return rename.role == Mention::Role::Export && !isRename(rename);
    });
    PG_TRY(planFollowers(m_renames));
    return checkNewNames();
}

/// Those that a later one supersedes, and those that leave the name as it is.
void NamesLens::Renamer::dropNeedless() {
    const auto markOf = [&](std::uint32_t number) { return m_plan.renames.at(number).mark; };
    if (!std::ranges::is_sorted(m_renames, {}, markOf))
        std::ranges::stable_sort(m_renames, {}, markOf);
    const auto isSamePlace = [&](std::uint32_t a, std::uint32_t b) { return markOf(a) == markOf(b); };
    m_renames.erase(m_renames.begin(), std::unique(m_renames.rbegin(), m_renames.rend(), isSamePlace).base());
    std::erase_if(m_renames, [&](std::uint32_t number) {
        const LoggedMention rename = m_plan.renames.at(number);
        return rename.name == rename.newName;
    });
}

/// Not where a copy gets a name of its own, or an output is pointed at another value: nothing follows those.
bool NamesLens::Renamer::isRename(const LoggedMention& rename) const {
    if (rename.role == Mention::Role::Export) {
        LoggedMention target = rename;
        target.name = rename.newName;
        return m_index->definitionOf(rename) && !m_index->definitionOf(target);
    }
    return !m_index->findDefinition(
        rename.name, rename.scopes.front(), MentionIndex::Among::Unchanged,
        [&](const LoggedMention& other) { return other.fieldPathHash == rename.fieldPathHash; });
}

HashIndex NamesLens::Renamer::indexBy(std::string_view LoggedMention::* name, const Numbers& renames) const {
    HashIndex index;
    index.reserve(renames.size());
    for (const std::uint32_t number : renames) {
        const LoggedMention rename = m_plan.renames.at(number);
        index.add(hashOfName(rename.*name, m_index->homeOf(rename).front()), number);
    }
    index.seal();
    return index;
}

std::optional<LoggedMention> NamesLens::Renamer::latestIn(const HashIndex& index,
                                                          std::string_view LoggedMention::* name,
                                                          const LoggedMention& like) const {
    const std::string& home = m_index->homeOf(like).front();
    const std::span<const HashIndex::Entry> entries = index.of(hashOfName(like.*name, home));
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        const LoggedMention rename = m_plan.renames.at(entry->number);
        if (rename.*name == like.*name && m_index->homeOf(rename).front() == home)
            return rename;
    }
    return std::nullopt;
}

Status NamesLens::Renamer::planFollowers(Numbers renames) {
    std::erase_if(renames, [&](std::uint32_t number) { return !isRename(m_plan.renames.at(number)); });
    const HashIndex byOldName = indexBy(&LoggedMention::name, renames);
    const auto followersAmong = [&](Count from, Count to) -> Result<std::vector<Follower>> {
        std::vector<Follower> followers;
        for (Count i = from; i < to; ++i) {
            const LoggedMention mention =
                m_plan.mentions.at(static_cast<std::uint32_t>(m_mentions.begin + i));
            if (mention.role == Mention::Role::Opaque)
                PG_TRY(checkOpaque(mention, renames));
            else if (const auto rename = mention.isChanged
                                             ? std::nullopt
                                             : latestIn(byOldName, &LoggedMention::name, mention))
                followers.push_back({mention.number, rename->number});
        }
        return followers;
    };
    const auto keep = [&](const std::vector<Follower>& some) {
        for (const Follower& follower : some)
            m_isFollower[follower.mention - m_mentions.begin] = true;
        m_plan.followers.insert(m_plan.followers.end(), some.begin(), some.end());
        return Status();
    };
    m_isFollower.resize(m_mentions.size());
    return tryChunks(m_mentions.size(), mentionsInChunk, Progress::unwatched(), followersAmong, keep);
}

Status NamesLens::Renamer::checkOpaque(LoggedMention opaque, const Numbers& renames) const {
    const Node node = nodeOf(opaque);
    const std::string bytes = contentOf(node);
    for (const std::uint32_t number : renames) {
        const LoggedMention rename = m_plan.renames.at(number);
        opaque.name = rename.name;
        if (holdsName(bytes, rename.name) &&
            m_index->homeOf(opaque).front() == m_index->homeOf(rename).front())
            return refusal(rename, QObject::tr("%1 holds the name in data of an unknown type, which would "
                                               "go on using it. Load that type's schema, or remove it.")
                                       .arg(QString::fromStdString(node.path())));
    }
    return {};
}

Status NamesLens::Renamer::checkNewNames() const {
    const HashIndex byNewName = indexBy(&LoggedMention::newName, m_renames);
    const auto checkSome = [&](Count from, Count to) -> Result<bool> {
        for (Count i = from; i < to; ++i)
            PG_TRY(checkIsFree(m_plan.renames.at(m_renames[i]), byNewName));
        return true;
    };
    return tryChunks(std::ssize(m_renames), mentionsInChunk, Progress::unwatched(), checkSome,
                     [](bool) { return Status(); });
}

Status NamesLens::Renamer::checkIsFree(const LoggedMention& rename, const HashIndex& byNewName) const {
    const std::span<const std::string> home = m_index->homeOf(rename);
    if (const Status valid = m_lens.checkName(home.front(), rename.newName); !valid)
        return refusal(rename, valid.error().message);
    if (const std::optional<LoggedMention> holder = holderOf(rename.newName, home))
        return refusal(rename,
                       QObject::tr("%1 has that name.").arg(QString::fromStdString(nodeOf(*holder).path())));
    if (const std::string_view rival =
            latestIn(byNewName, &LoggedMention::newName, rename).value_or(rename).name;
        rival != rename.name)
        return refusal(rename, QObject::tr("“%1” would get the same name.").arg(shortText(rival)));
    return {};
}

/// A definition that keeps a name, and that a definition with these scopes sees or is seen by.
std::optional<LoggedMention> NamesLens::Renamer::holderOf(std::string_view name,
                                                          std::span<const std::string> scopes) const {
    const auto stays = [&](const LoggedMention& definition) {
        return !m_isFollower[definition.number - m_mentions.begin];
    };
    for (const std::string& scope : scopes) {
        if (std::optional<LoggedMention> holder =
                m_index->findDefinition(name, scope, MentionIndex::Among::Unchanged, stays))
            return holder;
    }
    return m_index->findDefinition(name, scopes.front(), MentionIndex::Among::Inner, stays);
}

Error NamesLens::Renamer::refusal(const LoggedMention& rename, const QString& reason) const {
    Error error = Error::refused(QObject::tr("“%1” cannot be renamed to “%2”: %3")
                                     .arg(shortText(rename.name), shortText(rename.newName), reason));
    error.where.path = QString::fromStdString(nodeOf(rename).path());
    return error;
}

Node NamesLens::Renamer::nodeOf(const LoggedMention& mention) const {
    return m_plan.bookmarks.nodesAt({&mention.mark, 1}).front();
}

} // namespace pg
