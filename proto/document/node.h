#pragma once

#include "proto/document/interpretation.h"
#include "proto/document/snapshot.h"
#include "proto/io/progress.h"

#include <functional>
#include <limits>

namespace pg {

struct Body;
struct NodeData;

/// How long a node may take to scan its level.
enum class Effort : std::uint8_t {
    Glance, ///< A millisecond or so, for the GUI thread; a wide level may come out provisional.
    Full,   ///< As long as it takes.
};

/// One place in a snapshot, read as a protobuf parser would read it. A node is an immutable, thread-safe
/// handle that keeps its snapshot and its ancestors alive, and it scans nothing until asked for what is
/// inside. Nodes also stand for what is absent, so that it can be shown with its default and be set.
class Node {
public:
    enum class Kind : std::uint8_t {
        Message,
        List, ///< A repeated field, the occurrences of an unknown one, or a record stream.
        Map,  ///< Its elements are the values, which know their keys.
        Scalar,
        Damage, ///< Bytes that could not be read.
    };

    /// A null node, which is what a look-up gives when there is no such thing. Only isNull() may be asked of
    /// it.
    Node() = default;

    /// Every node that descends from the root scans with its effort.
    static Node root(Snapshot snapshot, InterpretationPtr interpretation, Effort effort = Effort::Full);

    bool isNull() const { return !m_data; }
    explicit operator bool() const { return !isNull(); }

    // What it is

    Kind kind() const;
    const Snapshot& snapshot() const;
    const InterpretationPtr& interpretation() const;

    /// Its declaration, which a list shares with its elements. For a map's value, the entry's value field.
    /// Null for the root, records, unknown fields and damage.
    const FieldType* field() const;

    /// The field's name as a path spells it, or its number when it has none. Empty for the root and records.
    std::string name() const;

    /// The field's number; 0 for an unknown field in text.
    std::uint32_t number() const;

    /// Such as "int32", "NodeDef" or "map<string, AttrValue>". For a list, the type of its elements.
    std::string typeName() const;

    bool isPresent() const;
    bool isUnknown() const;    ///< A field that the type lacks, or any field when there is no type.
    bool isOverridden() const; ///< A parser would ignore it for something that comes later.
    bool isGuess() const;      ///< Its reading is ours; neither a schema nor the user chose it.
    Flaw flaw() const;

    // Where it is

    /// The message, list or map that it is in; null for the root.
    Node parent() const;
    Node rootNode() const;
    bool isElement() const; ///< Of a list or a map.
    Count index() const;    ///< Among the elements; otherwise -1.
    int depth() const;

    /// For a map's value: its key, and the entry as a message with `key` and `value`. Otherwise empty and
    /// null.
    std::optional<Value> key() const;
    Node entry() const;

    /// A path that leads to exactly this node, unless it is overridden or damage; "." for the root.
    std::string path() const;

    /// The path without indexes and keys, which every occurrence of the field shares.
    std::string fieldPath() const;

    /// Where it lies in the snapshot, tag and length included; for a list, from its first element to its
    /// last. Inside bytes that had to be decoded, such as a string in text, this is the range of those bytes.
    Range range() const;

    /// The part of range() that is the value or the payload.
    Range valueRange() const;

    /// The bytes that it takes, tags and lengths included, in all its occurrences.
    Offset size() const;

    /// The syntax that it is written in, which inside a bytes value is not the file's.
    Syntax syntax() const;

    /// Whether two nodes are written the same. Quick for a node that an edit did not touch.
    bool hasSameBytes(const Node& other) const;

    /// In text, the comments on the lines just above it and at the end of its own, without the `#`.
    std::string comment() const;

    // A message's fields

    /// A message, or bytes that are known, chosen or guessed to hold one.
    bool hasFields() const;

    /// Null when hasFields() is false or there is no schema for it.
    const MessageType* messageType() const;

    /// What is there, in the order of the file: a node for each field, each overridden value and each damage.
    std::vector<Node> children() const;

    /// A field of messageType(), whether it is present or not.
    Node child(const FieldType& field) const;

    /// By name or number, as a path spells it: a declared field, present or not, or an unknown field that is
    /// there. Null otherwise, and for a node without fields or a null one, so that look-ups can be chained.
    Node child(std::string_view name) const;

    /// An absent field that no schema declares, for setting. Null when the syntax cannot spell the name.
    Node newField(std::string_view name) const;

    /// For an Any, the `value` that holds the payload; otherwise null.
    Node anyPayload() const;

    /// An unknown length-delimited value read as a message, whatever was guessed; otherwise the node itself.
    Node asMessage() const;

    // A list's or a map's elements

    /// A list, a map, or bytes that are read as packed numbers.
    bool hasElements() const;

    /// Overridden map entries and a stream's damaged stretches count. 0 for a null node.
    Count count() const;

    /// For `0 <= index < count()`. To read many, use forEach().
    Node at(Count index) const;

    /// Visits the elements `from <= index < to` until `visit` returns false; tells whether it got through.
    bool forEach(const std::function<bool(const Node&)>& visit, Count from = 0,
                 Count to = std::numeric_limits<Count>::max()) const;

    /// A map's value, which is absent when the key is not there.
    Node find(const Value& key) const;

    /// An absent element of a list. Setting it inserts it at `index`, which may be count().
    Node newElement(Count index) const;

    /// For an unknown field that stands alone: an absent occurrence that would follow it.
    Node newOccurrence() const;

    // A scalar's value

    /// How its value is read: the declaration, or a plain type that was guessed or chosen.
    const FieldType& valueType() const;

    /// The default when absent; at most `most` bytes of a string. Fails for a malformed literal in text.
    Result<Value> value(Offset most = std::numeric_limits<Offset>::max()) const;

    /// The content of a string or bytes value, the body of a message or the damaged bytes. Copies none in
    /// binary.
    Rope bytes() const;

    /// The same in one piece, in `scratch` unless it can be viewed where it lies for as long as the node
    /// lives.
    std::string_view viewBytes(std::string& scratch) const;

    /// The size of bytes(). For a long string in text it is that of the literal, which is quick to know.
    Offset approximateLength() const;

    /// For code that reads a type that it knows. A null node or a malformed value gives 0 or "".
    std::int64_t integer() const;
    std::string string() const;

    /// How an unknown or bytes value is read now, and every reading that fits its bytes. None for the others.
    std::optional<Reading> reading() const;
    std::vector<Reading> readings() const;

    // Scanning

    /// Whether a glance saw only the start of its fields or elements, or of a level around it.
    bool isProvisional() const;

    /// The same node with its level scanned in full, or a null node if cancelled. Call it in a job, from the
    /// outermost provisional node inwards. Later glances at the same bytes are quick, also after edits.
    Node scanned(Progress& progress = Progress::unwatched()) const;

    /// The innermost node whose range holds a byte of the snapshot.
    Node locate(Offset at) const;

    /// The same for many bytes, in one pass.
    void locate(std::span<const Offset> ascending, const std::function<void(const Node&)>& visit) const;

    /// For walkers that are too hot for nodes: what to scan. Valid while this node lives.
    Body body() const;

    /// For the rest of document/.
    explicit Node(std::shared_ptr<const NodeData> data) : m_data(std::move(data)) {}
    const NodeData& data() const { return *m_data; }
    const std::shared_ptr<const NodeData>& shared() const { return m_data; }

private:
    std::shared_ptr<const NodeData> m_data;
};

/// Messages nested deeper than this are not opened. libprotobuf stops at 100.
constexpr int maxDepth = 256;

} // namespace pg
