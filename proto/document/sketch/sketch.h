#pragma once

#include "proto/document/node.h"

namespace pg {

/// The names of an enum's numbers.
using SketchValues = std::map<std::int32_t, std::string>;

/// As "OFF = 0, ON = 1", and back.
QString spellSketchValues(const SketchValues& values);
Result<SketchValues> parseSketchValues(const QString& text);

/// A field that the user has named.
struct SketchField {
    std::uint32_t number = 0;
    std::string name;
    ValueType type = ValueType::Bytes;
    bool isRepeated = false;
    bool isPacked = false;
    std::vector<SketchField> fields; ///< Of a message or a group, by number.
    SketchValues values;             ///< Of an enum.

    /// Without the fields inside it.
    static SketchField of(const FieldType& field);
};

/// The names and types that a user gives to data with no schema. It builds into an ordinary proto2 type, in
/// which the fields that have no name yet are unknown, and so are still guessed.
class Sketch {
public:
    /// The sketch that builds a type; nothing for a type with maps, oneofs, or shared messages or enums.
    static std::optional<Sketch> of(const MessageType& type);

    /// What a node's field is now taken to be. An unknown field has no name.
    static SketchField proposalFor(const Node& node);

    /// Whether a sketch of the root's type can hold the node's field: binary data under no other schema.
    static bool canHold(const Node& node);

    /// The types that a node's field can have without becoming unknown again.
    static std::vector<Reading> typesFor(const Node& node);

    const std::string& fullName() const { return m_fullName; }
    bool empty() const { return m_fields.empty(); }

    /// Such as "Login" or "acme.api.Login".
    Status rename(std::string_view fullName);

    /// Names the field of a node, and with it every occurrence. The fields around it that have no name yet
    /// get one from their numbers, and the fields inside it keep theirs.
    Status declare(const Node& node, SketchField field);

    /// Makes a node's field unknown again.
    void forget(const Node& node);

    Result<SchemaPoolPtr> build() const;

    /// As the source of a .proto file.
    Result<std::string> toProto() const;

    /// The interpretation with this sketch as its type. Chosen readings follow their fields' new names.
    Result<InterpretationPtr> appliedTo(const Interpretation& interpretation) const;

    /// Whether a type came from build(), rather than from a file.
    static bool isBuilt(const MessageType& type);

private:
    std::string m_fullName = "Unnamed";
    std::vector<SketchField> m_fields;
};

} // namespace pg
