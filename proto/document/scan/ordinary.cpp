#include "proto/document/scan/ordinary.h"

#include "proto/document/node.h"
#include "proto/io/varint.h"

#include <QtEndian>

#include <array>

namespace pg {
namespace {

bool takeOrdinaryNumber(std::string_view& bytes, const FieldType& field) {
    std::uint64_t bits = 0;
    const std::size_t size = field.form == Form::Varint    ? readVarint(bytes, bits)
                             : field.form == Form::Fixed32 ? 4
                                                           : 8;
    if (size == 0 || size > bytes.size())
        return false;
    if (isFloating(field.type) &&
        hasNanPayload(field.type, size == 4 ? qFromLittleEndian<quint32>(bytes.data())
                                            : qFromLittleEndian<quint64>(bytes.data())))
        return false;
    bytes.remove_prefix(size);
    return !field.hasClosedEnum || field.enumeration->FindValueByNumber(static_cast<int>(bits));
}

/// The keys of the entries seen so far in one message. Serializers write the key first and in its shortest
/// form, so equal keys are equal bytes; anything else is not ordinary.
class OrdinaryKeys {
public:
    bool add(std::string_view entry) {
        std::uint64_t head = 0;
        if (m_count == m_keys.size() || entry.size() < 2 || (entry[0] != '\x0a' && entry[0] != '\x08') ||
            readVarint(entry.substr(1), head, 1) == 0)
            return false;
        const std::string_view key = entry.substr(0, 2 + (entry[0] == '\x0a' ? head : 0));
        for (std::size_t i = 0; i < m_count; ++i) {
            if (std::string_view(m_keys[i].data, m_keys[i].size) == key)
                return false;
        }
        m_keys[m_count++] = {key.data(), key.size()};
        return true;
    }

private:
    struct Key {
        const char* data;
        std::size_t size;
    };
    std::array<Key, 32> m_keys; // NOLINT(*-member-init): only the first m_count are read.
    std::size_t m_count = 0;
};

bool isOrdinaryMessage(std::string_view bytes, const MessageType& type, int depth,
                       const TypeTest& isSpecial) {
    if (depth >= maxDepth || type.isAny() || type.groupCount() > 64 || (isSpecial && isSpecial(type)))
        return false;
    std::uint64_t seenGroups = 0;
    std::size_t required = 0;
    OrdinaryKeys keys;
    while (!bytes.empty()) {
        std::uint64_t number = 0;
        bytes.remove_prefix(readVarint(bytes, number, 4));
        const auto form = static_cast<Form>(number & 7);
        const FieldType* field = type.byNumber(static_cast<std::uint32_t>(number >> 3));
        if (!field || form == Form::Group)
            return false;
        if (!field->isRepeated) {
            const std::uint64_t bit = std::uint64_t{1} << field->group;
            if ((seenGroups & bit) != 0 || form != field->form)
                return false;
            seenGroups |= bit;
            required += field->isRequired ? 1 : 0;
        }
        if (form != Form::Bytes) {
            if (form != field->form || !takeOrdinaryNumber(bytes, *field))
                return false;
            continue;
        }
        const int lengthSize = readVarint(bytes, number, 4);
        if (lengthSize == 0 || number > bytes.size() - lengthSize || field->form == Form::Group)
            return false;
        std::string_view payload(bytes.data() + lengthSize, number);
        bytes.remove_prefix(lengthSize + number);
        if (field->message) {
            const bool hasPlainKey =
                !field->isMap || (field->message->keyField().type != ValueType::Bool && keys.add(payload));
            if (!hasPlainKey || !isOrdinaryMessage(payload, *field->message, depth + 1, isSpecial))
                return false;
        } else if (field->form != Form::Bytes) {
            while (!payload.empty()) {
                if (!takeOrdinaryNumber(payload, *field))
                    return false;
            }
        } else if (field->type == ValueType::String && !isValidUtf8(payload)) {
            return false;
        }
    }
    return required == type.requiredFields().size();
}

} // namespace

bool isOrdinary(const Span& message, const MessageType& type, int depth, const TypeTest& isSpecial) {
    return message.data && message.size() <= largestOrdinary &&
           isOrdinaryMessage({message.data, static_cast<std::size_t>(message.size())}, type, depth,
                             isSpecial);
}

} // namespace pg
