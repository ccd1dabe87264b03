#pragma once

#include "proto/document/node.h"
#include "proto/query/search/literal_finder.h"

namespace pg {

/// One place where a model spells a name.
struct Mention {
    enum class Role : std::uint8_t {
        Use,
        Definition,
        Export, ///< A use that people rename as if it were the definition, such as a graph's output.
        MayUse, ///< A use if anything has that name.
        Opaque, ///< Bytes that may use any name in a way that cannot be followed.
    };

    Node node; ///< A string, or the map value whose key it is.
    bool isKey = false;
    Role role = Role::Use;
    std::string text; ///< The name with whatever goes around it.
    std::string name;
    std::size_t nameAt = 0; ///< In the text.

    /// The namespaces that it sees, innermost first. A definition goes in the first.
    std::vector<std::string> scopes;

    std::size_t fieldPathHash = 0; ///< Of a definition.
};

/// What a string or bytes field holds, also when that is the payload of an Any that text spells out.
std::string contentOf(const Node& node);

/// Some names, in two bytes each. Never wrong when it says no.
class NameFilter {
public:
    explicit NameFilter(std::size_t mostNames);

    void add(std::string_view name);

    bool empty() const { return m_sizes == 0; }
    bool mayBe(std::string_view name) const;
    bool mayOccurIn(std::string_view bytes) const;

private:
    /// Which word has a name's bits, and those bits.
    std::pair<std::size_t, std::uint64_t> bitsOf(std::string_view name) const;

    std::vector<std::uint64_t> m_words;
    std::uint64_t m_sizes = 0; ///< A bit for each size, modulo 64.
    std::size_t m_shortest = std::string::npos;
    bool m_areFew;
    std::vector<LiteralFinder> m_finders; ///< Only for a few names.
};

/// Where some names may be mentioned.
struct NameSearch {
    const NameFilter& names;

    /// The name that a string would be a mention of, such as "a" in "^a".
    std::string_view (*nameIn)(std::string_view);

    /// A message that is large and mentions nothing, such as a tensor. Only its strings are looked at.
    std::string_view dataType;

    /// Gets each string and each map key that nameIn() makes one of the names, and each bytes value that is
    /// no known message and may have one of them somewhere in it. It may get a few others. Thread-safe.
    std::function<std::optional<Mention>(const Node&, bool isKey)> mentionAt;
};

/// Looks through a message, and long lists on all cores, and visits the mentions in order on the calling
/// thread. Makes nodes only on the way to what it finds. Fails only when cancelled.
Status searchNames(const Node& message, const NameSearch& search, const std::function<void(Mention&&)>& visit,
                   Progress& progress);

} // namespace pg
