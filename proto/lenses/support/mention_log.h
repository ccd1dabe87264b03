#pragma once

#include "proto/document/bookmarks.h"
#include "proto/io/file_source.h"
#include "proto/io/hash_index.h"
#include "proto/lenses/support/mentions.h"

namespace pg {

/// A mention without its node. It points into the log that it came from.
struct LoggedMention {
    std::uint32_t number = 0; ///< In the log.
    Bookmarks::Mark mark = 0;
    Mention::Role role = Mention::Role::Use;
    bool isKey = false;
    bool isChanged = false; ///< By the edit in hand.
    std::string_view name;
    std::size_t nameAt = 0;
    std::string_view newName;
    std::span<const std::string> scopes;
    std::size_t fieldPathHash = 0; ///< Of a definition.

    /// Not yet in any log. Points into the mention.
    static LoggedMention of(const Mention& mention, Bookmarks::Mark mark);
};

/// Holds any number of mentions in little memory, since a replacement may rename a million things at once.
class MentionLog {
public:
    /// Gives its number.
    std::uint32_t add(const LoggedMention& mention);

    /// Call this between the last add() and the first at(). Fails when the cache folder is full.
    Status seal();

    std::uint32_t size() const { return m_size; }
    LoggedMention at(std::uint32_t number) const;

private:
    struct Record;

    static constexpr Offset mostInMemory = 1 << 20;

    std::uint32_t m_size = 0;
    Status m_status;
    std::unique_ptr<Spool> m_recordSpool = std::make_unique<Spool>(mostInMemory);
    std::unique_ptr<Spool> m_nameSpool = std::make_unique<Spool>(mostInMemory);
    Rope m_records;
    Rope m_names;
    const char* m_recordData = nullptr;
    const char* m_nameData = nullptr;
    std::map<std::vector<std::string>, std::uint32_t> m_scopeNumbers;
    std::vector<const std::vector<std::string>*> m_scopes;
};

inline std::uint64_t hashOfName(std::string_view name, std::string_view scope) {
    return std::hash<std::string_view>()(name) + 3 * std::hash<std::string_view>()(scope);
}

/// The mentions of some names in a model, and what each stands for. Thread-safe.
class MentionIndex {
public:
    /// Of a stretch of a sealed log, which outlives it.
    MentionIndex(const MentionLog& log, Range numbers);

    /// Nothing when nothing defines the name in any of the mention's scopes.
    std::optional<LoggedMention> definitionOf(const LoggedMention& mention) const;

    /// What tells the things of one name apart: the scopes of the definition, or else the mention's own.
    std::span<const std::string> homeOf(const LoggedMention& mention) const;

    /// The mentions that stand for the same thing as this one.
    std::vector<LoggedMention> sameAs(const LoggedMention& mention) const;

    enum class Among : std::uint8_t {
        Unchanged, ///< The definitions in the scope that the edit leaves alone.
        Changed,
        Inner, ///< The unchanged definitions in other scopes that see it.
    };

    /// The first definition of a name that `isWanted` picks.
    std::optional<LoggedMention>
    findDefinition(std::string_view name, std::string_view scope, Among among,
                   const std::function<bool(const LoggedMention&)>& isWanted = {}) const;

private:
    const MentionLog& m_log;
    Range m_numbers;
    HashIndex m_definitions;
};

} // namespace pg
