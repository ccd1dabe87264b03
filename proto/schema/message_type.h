#pragma once

#include "proto/schema/schema_pool.h"
#include "proto/syntax/value.h"

#include <deque>
#include <unordered_map>

namespace pg {

class MessageType;
class SchemaSet;

/// What a scanner needs to know of a field, worked out once from its descriptor.
struct FieldType {
    const pb::FieldDescriptor* descriptor = nullptr;
    const MessageType* owner = nullptr;
    const MessageType* message = nullptr; ///< For a map, the type of its entries.
    const pb::EnumDescriptor* enumeration = nullptr;
    std::string name;     ///< As a path spells it: `name`, or `(pkg.name)` for an extension.
    std::string textName; ///< As text format spells it.
    std::uint32_t number = 0;
    /// Fields that displace one another share a group: a oneof's members do, and a singular field is alone in
    /// its own. Counted from 0 within the message; -1 for a repeated field.
    int group = -1;
    ValueType type = ValueType::Token;
    Form form = Form::Bytes; ///< On the wire, unpacked.
    bool isRepeated = false;
    bool isMap = false;
    bool isPacked = false;
    bool isInOneof = false; ///< A real one, not the kind behind proto3's `optional`.
    bool isRequired = false;
    bool hasPresence = false;
    bool hasClosedEnum = false;
    bool requiresUtf8 = false;

    /// Stands in for the declaration of a value that has none.
    static const FieldType& plain(ValueType type);

    Value defaultValue() const;

    /// Such as "int32", "DataType" or "map<string, AttrValue>", without the label.
    std::string typeName() const;
};

/// A message's fields, extensions included, in tables that are quick to consult. Lives as long as its
/// SchemaSet.
class MessageType {
public:
    MessageType(const pb::Descriptor& descriptor, const SchemaSet& schemas);
    MessageType(const MessageType&) = delete;
    MessageType& operator=(const MessageType&) = delete;

    const pb::Descriptor& descriptor() const { return m_descriptor; }
    const SchemaSet& schemas() const { return m_schemas; }
    const std::string& fullName() const { return m_fullName; }
    std::string name() const { return std::string(m_descriptor.name()); }

    /// In the order of their declarations, then the extensions.
    const std::deque<FieldType>& fields() const { return m_fields; }
    const std::vector<const FieldType*>& requiredFields() const { return m_required; }

    const FieldType* byNumber(std::uint32_t number) const {
        return number < m_lowNumbers.size() ? m_lowNumbers[number] : byHighNumber(number);
    }
    const FieldType* byName(std::string_view name) const;
    const FieldType* byTextName(std::string_view name) const;

    /// For the entry type of a map.
    const FieldType& keyField() const { return *byNumber(1); }
    const FieldType& valueField() const { return *byNumber(2); }

    int groupCount() const { return m_groupCount; }
    bool isMapEntry() const { return m_isMapEntry; }
    bool isAny() const { return m_isAny; }
    bool isMessageSet() const { return m_isMessageSet; }

private:
    friend class SchemaSet;

    FieldType& add(const pb::FieldDescriptor& descriptor);
    const FieldType* byHighNumber(std::uint32_t number) const;

    const pb::Descriptor& m_descriptor;
    const SchemaSet& m_schemas;
    std::string m_fullName;
    std::deque<FieldType> m_fields;
    std::vector<const FieldType*> m_required;
    std::vector<const FieldType*> m_lowNumbers;
    std::unordered_map<std::uint32_t, const FieldType*> m_highNumbers;
    std::unordered_map<std::string_view, const FieldType*> m_byName;
    std::unordered_map<std::string, const FieldType*> m_byOtherTextName;
    int m_groupCount;
    bool m_isMapEntry;
    bool m_isAny;
    bool m_isMessageSet;
};

} // namespace pg
