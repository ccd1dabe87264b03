#include "proto/lenses/support/mention_log.h"

#include <cstring>

namespace pg {
namespace {

using Among = MentionIndex::Among;

/// Nothing when a definition is not looked for from that one of its scopes.
std::optional<Among> kindOfDefinition(const LoggedMention& definition, std::string_view scope) {
    if (scope == definition.scopes.front())
        return definition.isChanged ? Among::Changed : Among::Unchanged;
    const bool seesIt = std::ranges::find(definition.scopes, scope) != definition.scopes.end();
    return seesIt && !definition.isChanged ? std::optional(Among::Inner) : std::nullopt;
}

std::uint64_t hashOfDefinition(std::string_view name, std::string_view scope, Among among) {
    return hashOfName(name, scope) + static_cast<std::uint64_t>(among);
}

} // namespace

LoggedMention LoggedMention::of(const Mention& mention, Bookmarks::Mark mark) {
    return {.mark = mark,
            .role = mention.role,
            .isKey = mention.isKey,
            .name = mention.name,
            .nameAt = mention.nameAt,
            .scopes = mention.scopes,
            .fieldPathHash = mention.fieldPathHash};
}

struct MentionLog::Record {
    Bookmarks::Mark mark;
    std::size_t fieldPathHash;
    Offset nameOffset; ///< The new name follows it.
    std::uint32_t nameSize;
    std::uint32_t newNameSize;
    std::uint32_t nameAt;
    std::uint32_t scopes;
    Mention::Role role;
    bool isKey;
    bool isChanged;
};

std::uint32_t MentionLog::add(const LoggedMention& mention) {
    auto scopes = static_cast<std::uint32_t>(m_scopes.size() - 1);
    if (m_scopes.empty() || !std::ranges::equal(*m_scopes.back(), mention.scopes)) {
        const auto [known, isNew] =
            m_scopeNumbers.try_emplace({mention.scopes.begin(), mention.scopes.end()}, scopes + 1);
        if (isNew)
            m_scopes.push_back(&known->first);
        scopes = known->second;
    }
    const auto narrow = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
    const Record record{mention.mark,
                        mention.fieldPathHash,
                        m_nameSpool->size(),
                        narrow(mention.name.size()),
                        narrow(mention.newName.size()),
                        narrow(mention.nameAt),
                        scopes,
                        mention.role,
                        mention.isKey,
                        mention.isChanged};
    const auto write = [&](Spool& spool, std::string_view bytes) {
        if (m_status)
            m_status = spool.write(bytes);
    };
    write(*m_recordSpool, {reinterpret_cast<const char*>(&record), sizeof record});
    write(*m_nameSpool, mention.name);
    write(*m_nameSpool, mention.newName);
    return m_size++;
}

Status MentionLog::seal() {
    PG_TRY(m_status);
    const Result<Rope> records = std::exchange(m_recordSpool, nullptr)->finish();
    PG_TRY(records);
    const Result<Rope> names = std::exchange(m_nameSpool, nullptr)->finish();
    PG_TRY(names);
    m_records = *records;
    m_names = *names;
    m_recordData = m_records.span().data;
    m_nameData = m_names.span().data;
    return {};
}

LoggedMention MentionLog::at(std::uint32_t number) const {
    Record record{};
    std::memcpy(&record, m_recordData + number * sizeof record, sizeof record);
    const char* name = m_nameData + record.nameOffset;
    return {number,
            record.mark,
            record.role,
            record.isKey,
            record.isChanged,
            {name, record.nameSize},
            record.nameAt,
            {name + record.nameSize, record.newNameSize},
            *m_scopes[record.scopes],
            record.fieldPathHash};
}

MentionIndex::MentionIndex(const MentionLog& log, Range numbers) : m_log(log), m_numbers(numbers) {
    m_definitions.reserve(numbers.size());
    for (auto number = static_cast<std::uint32_t>(m_numbers.begin); number < m_numbers.end; ++number) {
        const LoggedMention mention = m_log.at(number);
        if (mention.role != Mention::Role::Definition)
            continue;
        for (const std::string& scope : mention.scopes) {
            if (const std::optional<Among> among = kindOfDefinition(mention, scope))
                m_definitions.add(hashOfDefinition(mention.name, scope, *among), number);
        }
    }
    m_definitions.seal();
}

std::optional<LoggedMention>
MentionIndex::findDefinition(std::string_view name, std::string_view scope, Among among,
                             const std::function<bool(const LoggedMention&)>& isWanted) const {
    for (const HashIndex::Entry entry : m_definitions.of(hashOfDefinition(name, scope, among))) {
        const LoggedMention definition = m_log.at(entry.number);
        if (definition.name == name && kindOfDefinition(definition, scope) == among &&
            (!isWanted || isWanted(definition)))
            return definition;
    }
    return std::nullopt;
}

std::optional<LoggedMention> MentionIndex::definitionOf(const LoggedMention& mention) const {
    for (const std::string& scope : mention.scopes) {
        for (const Among among : {Among::Changed, Among::Unchanged}) {
            if (std::optional<LoggedMention> definition = findDefinition(mention.name, scope, among))
                return definition;
        }
    }
    return std::nullopt;
}

std::span<const std::string> MentionIndex::homeOf(const LoggedMention& mention) const {
    // With one scope, it is that either way.
    return mention.scopes.size() == 1 ? mention.scopes : definitionOf(mention).value_or(mention).scopes;
}

std::vector<LoggedMention> MentionIndex::sameAs(const LoggedMention& mention) const {
    const std::span<const std::string> home = homeOf(mention);
    std::vector<LoggedMention> same;
    for (auto number = static_cast<std::uint32_t>(m_numbers.begin); number < m_numbers.end; ++number) {
        if (const LoggedMention other = m_log.at(number);
            other.name == mention.name && homeOf(other).front() == home.front())
            same.push_back(other);
    }
    return same;
}

} // namespace pg
