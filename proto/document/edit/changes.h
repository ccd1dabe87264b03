#pragma once

#include "proto/document/edit/draft.h"
#include "proto/document/edit/scope.h"
#include "proto/document/lens/companions.h"
#include "proto/io/name_hashes.h"

namespace pg {

/// The mechanics under Edit: where in the bytes a node's changes go. It knows the syntaxes; Edit knows the
/// rules.
class Changes {
public:
    /// After each `batch` of changes it settles those that lie before them all; with 0, never.
    Changes(const Node& node, Count batch)
        : m_snapshot(node.snapshot()), m_root(m_snapshot.bytes()), m_companions(node), m_batchSize(batch) {}

    /// Whether settling went wrong, as it does when a change goes back to what is settled. All is void then.
    bool hasSettlingFailed() const { return m_hasSettlingFailed; }

    void mayGoBackTo(Offset at) { m_mayGoBackTo = at; }

    /// See Edit::Part.
    bool takesParts() const;
    bool hasParts() const { return m_hasParts; }
    void refuseParts() { m_refusesParts = true; }
    void startAsPart(const Node& list);
    bool finishAsPart();
    Status absorb(Changes& part, Range elements);

    Companions& companions() { return m_companions; }

    /// Comes before each change. Refuses a node of another snapshot or of a provisional level.
    Status admit(const Node& node);

    /// The scope inside a present node, in the part of it that has the offset `at`.
    /// Refuses one that is overridden, or damaged and not being repaired.
    Result<Scope*> inside(const NodeData& node, Offset at, bool isRepairing = false);

    /// The scope in which an item of a node's level can be spliced.
    Result<Scope*> around(const NodeData& holder, const Item& item, bool isRepairing = false);

    /// The draft of an absent node, or of a list's new elements.
    Result<Draft*> draftOf(const NodeDataPtr& node);

    Status removeItem(const NodeData& holder, const Item& item, bool withComments = false);

    /// Removes the whole packed field or bracketed list that an item is in.
    Status removeRun(const NodeData& holder, const Item& item);

    /// Inserts a copy of an item, outside runs, before or after another. Returns false when either is in a
    /// run.
    Result<bool> copyItem(const NodeData& holder, const Item& item, const Item& neighbour, bool isAfter,
                          bool withComments);

    /// Takes back an earlier change to a value.
    Status keepAsItIs(const NodeData& scalar);

    /// Takes back an earlier change that would displace a present member of a oneof.
    void keepInOneof(const NodeData& member);

    /// Reserves an absent map value's key for a renamed entry; false if this edit has already done so.
    bool claimKey(const Node& absent) { return m_claimedKeys.insert(NameHashes::hash(absent.path())); }

    /// The entries that a map's entry overrides.
    std::vector<Item> duplicatesOf(const NodeData& entry);

    const std::string& indentStep();

    Result<Revision> commit();

private:
    Status advanceTo(Range place, Count changes = 1);
    Status placeDraftsUpTo(Offset end);
    Status place(const Draft& draft);
    Status placeElement(const Draft& element);
    Status placeField(const Draft& draft);
    Status insertBeside(const NodeData& holder, const Item& neighbour, bool isAfter,
                        const std::string& field);
    Status insertIntoEmpty(const NodeData& holder, const std::string& field);

    using EntriesByKey = std::multimap<std::pair<std::uint64_t, std::string>, Item>;

    Snapshot m_snapshot;
    Scope m_root;
    Companions m_companions;
    std::list<Draft> m_drafts; ///< One for each present node that gains something.
    std::unordered_map<const Scope*, Draft*> m_draftsByScope;
    std::map<std::pair<const NodeData*, const FieldType*>, std::pair<NodeDataPtr, EntriesByKey>>
        m_wideDuplicates;
    NameHashes m_claimedKeys; ///< A false match only refuses a key, or picks another.
    std::string m_indentStep;

    Count m_batchSize;
    Count m_inBatch = 0;
    Offset m_batchBegin = 0; ///< The earliest place of its changes.
    Offset m_mayGoBackTo = std::numeric_limits<Offset>::max();
    Offset m_settledEnd = -1;
    Offset m_reach = 0;       ///< Where the last in the file of the changed nodes ends.
    NodeDataPtr m_listHolder; ///< Of a part.
    bool m_hasParts = false;
    bool m_refusesParts = false;
    bool m_hasSettlingFailed = false;
};

/// The error, placed at a node.
Error placedAt(const Node& node, Error error);

} // namespace pg
