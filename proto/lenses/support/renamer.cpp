#include "proto/lenses/support/renamer.h"

#include "proto/lenses/support/nodes.h"
#include "proto/query/chunks.h"

#include <numeric>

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

NamesLens::Renamer::Renamer(const NamesLens& lens, Node model, Bookmarks& bookmarks)
    : m_lens(lens), m_model(std::move(model)), m_bookmarks(bookmarks) {}

void NamesLens::Renamer::add(const Mention& from, std::string_view to) {
    LoggedMention rename = LoggedMention::of(from, m_bookmarks.markOf(from.node));
    rename.newName = to;
    m_renames.add(rename);
}

Status NamesLens::Renamer::plan(const IsChanged& isChanged) {
    PG_TRY(m_renames.seal());
    Numbers renames = withoutNeedless();
    if (renames.empty())
        return {};
    NameFilter names(2 * renames.size());
    for (const std::uint32_t number : renames) {
        names.add(m_renames.at(number).name);
        names.add(m_renames.at(number).newName);
    }
    Result<MentionIndex> index =
        m_lens.indexOf(m_model, names, m_bookmarks, Progress::unwatched(), isChanged);
    PG_TRY(index);
    m_index.emplace(*std::move(index));
    std::erase_if(renames, [&](std::uint32_t number) {
        const LoggedMention rename = m_renames.at(number);
        return rename.role == Mention::Role::Export && !isRename(rename);
    });
    PG_TRY(planFollowers(renames));
    return checkNewNames(renames);
}

/// Without those that a later one supersedes, and those that leave the name as it is.
NamesLens::Renamer::Numbers NamesLens::Renamer::withoutNeedless() const {
    Numbers all(m_renames.size());
    std::iota(all.begin(), all.end(), 0U);
    const auto markOf = [&](std::uint32_t number) { return m_renames.at(number).mark; };
    if (!std::ranges::is_sorted(all, {}, markOf))
        std::ranges::stable_sort(all, {}, markOf);
    all.erase(all.begin(), std::unique(all.rbegin(), all.rend(), [&](auto a, auto b) {
                               return markOf(a) == markOf(b);
                           }).base());
    std::erase_if(
        all, [&](std::uint32_t number) { return m_renames.at(number).name == m_renames.at(number).newName; });
    return all;
}

/// The others keep the name where a copy gets one of its own, or an output is pointed at another value.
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
        const LoggedMention rename = m_renames.at(number);
        index.add(hashOfName(rename.*name, m_index->homeOf(rename).front()), number);
    }
    index.seal();
    return index;
}

std::optional<LoggedMention> NamesLens::Renamer::latestIn(const HashIndex& index,
                                                          std::string_view LoggedMention::* name,
                                                          const LoggedMention& like) const {
    const std::string& home = m_index->homeOf(like).front();
    for (const std::uint32_t number : index.of(hashOfName(like.*name, home)) | std::views::reverse) {
        const LoggedMention rename = m_renames.at(number);
        if (rename.*name == like.*name && m_index->homeOf(rename).front() == home)
            return rename;
    }
    return std::nullopt;
}

Status NamesLens::Renamer::planFollowers(Numbers renames) {
    std::erase_if(renames, [&](std::uint32_t number) { return !isRename(m_renames.at(number)); });
    const HashIndex byOldName = indexBy(&LoggedMention::name, renames);
    const MentionLog& log = m_index->log();
    const auto followersAmong = [&](Count from, Count to) -> Result<std::vector<Follower>> {
        std::vector<Follower> followers;
        for (auto number = static_cast<std::uint32_t>(from); number < to; ++number) {
            const LoggedMention mention = log.at(number);
            if (mention.role == Mention::Role::Opaque)
                PG_TRY(checkOpaque(mention, renames));
            else if (const auto rename = mention.isChanged
                                             ? std::nullopt
                                             : latestIn(byOldName, &LoggedMention::name, mention))
                followers.push_back({number, rename->number});
        }
        return followers;
    };
    m_isFollower.resize(log.size());
    PG_TRY(tryChunks(log.size(), mentionsInChunk, Progress::unwatched(), followersAmong,
                     [&](const std::vector<Follower>& some) {
                         for (const Follower& follower : some)
                             m_isFollower[follower.mention] = true;
                         m_followers.insert(m_followers.end(), some.begin(), some.end());
                         return Status();
                     }));
    const auto placeOf = [&](const Follower& follower) { return offsetOf(follower); };
    if (!std::ranges::is_sorted(m_followers, {}, placeOf))
        std::ranges::stable_sort(m_followers, {}, placeOf);
    return {};
}

Status NamesLens::Renamer::checkOpaque(LoggedMention opaque, const Numbers& renames) const {
    const Node node = nodeOf(opaque);
    const std::string bytes = node.string();
    for (const std::uint32_t number : renames) {
        const LoggedMention rename = m_renames.at(number);
        opaque.name = rename.name;
        if (holdsName(bytes, rename.name) &&
            m_index->homeOf(opaque).front() == m_index->homeOf(rename).front())
            return refusal(rename, QObject::tr("%1 holds the name in data of an unknown type, which would "
                                               "go on using it. Load that type's schema, or remove it.")
                                       .arg(QString::fromStdString(node.path())));
    }
    return {};
}

Status NamesLens::Renamer::checkNewNames(const Numbers& renames) const {
    const HashIndex byNewName = indexBy(&LoggedMention::newName, renames);
    const auto checkSome = [&](Count from, Count to) -> Result<bool> {
        for (Count i = from; i < to; ++i)
            PG_TRY(checkIsFree(m_renames.at(renames[i]), byNewName));
        return true;
    };
    return tryChunks(std::ssize(renames), mentionsInChunk, Progress::unwatched(), checkSome,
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
    const auto stays = [&](const LoggedMention& definition) { return !m_isFollower[definition.number]; };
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
    return m_bookmarks.nodesAt({&mention.mark, 1}).front();
}

Offset NamesLens::Renamer::offsetOf(const Follower& follower) const {
    return m_bookmarks.offsetOf(m_index->log().at(follower.mention).mark);
}

Result<bool> NamesLens::Renamer::apply(Edit& edit, Offset end) {
    constexpr std::size_t foundAtOnce = 512;
    for (; m_applied < m_followers.size() && offsetOf(m_followers[m_applied]) < end; ++m_applied) {
        if (m_applied % foundAtOnce == 0) {
            std::vector<Bookmarks::Mark> marks;
            for (std::size_t i = m_applied; i < std::min(m_followers.size(), m_applied + foundAtOnce); ++i)
                marks.push_back(m_index->log().at(m_followers[i].mention).mark);
            m_nextNodes = m_bookmarks.nodesAt(marks);
        }
        const Node& node = m_nextNodes[m_applied % foundAtOnce];
        const LoggedMention mention = m_index->log().at(m_followers[m_applied].mention);
        std::string text = mention.isKey ? keyOf(node) : node.string();
        text.replace(mention.nameAt, mention.name.size(),
                     m_renames.at(m_followers[m_applied].rename).newName);
        PG_TRY(mention.isKey ? edit.rename(node, Value::ofString(std::move(text)))
                             : setString(edit, node, std::move(text)));
    }
    return m_applied == m_followers.size();
}

} // namespace pg
