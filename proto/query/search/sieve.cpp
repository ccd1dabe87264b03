#include "proto/query/search/sieve.h"

#include "proto/document/lens.h"
#include "proto/document/scan/item_reader.h"
#include "proto/query/reachable_fields.h"
#include "proto/schema/literal.h"

namespace pg {
namespace {

/// Larger values are left to the caller, which can share them out among the cores.
constexpr Offset largestSifted = 64 << 10;

using DescriptorList = std::vector<const pb::FieldDescriptor*>;

/// Whether a field's values may be read as something other than it declares.
bool mayNest(const FieldType& field, const Interpretation& interpretation) {
    if (!isStringOrBytes(field.type))
        return false;
    return field.owner->isAny() || !interpretation.readings.empty() ||
           (interpretation.lenses && !interpretation.lenses->about(field.descriptor->full_name()).empty() &&
            field.type == ValueType::Bytes);
}

DescriptorList everyField(const SchemaSet& schemas) {
    DescriptorList fields;
    for (const SchemaPoolPtr& pool : schemas.pools()) {
        fields.insert(fields.end(), pool->extensions().begin(), pool->extensions().end());
        for (const pb::Descriptor* message : pool->messages()) {
            for (int i = 0; i < message->field_count(); ++i) {
                fields.push_back(message->field(i));
                if (message->field(i)->is_map())
                    fields.push_back(message->field(i)->message_type()->map_value());
            }
        }
    }
    return fields;
}

DescriptorList fieldsThatMayOccur(const Interpretation& interpretation) {
    DescriptorList fields;
    bool isOpenEnded = !interpretation.readings.empty();
    forEachReachableField(interpretation.type, [&](const FieldType& field) {
        fields.push_back(field.descriptor);
        isOpenEnded = isOpenEnded || mayNest(field, interpretation);
    });
    if (isOpenEnded && interpretation.schemas) {
        const DescriptorList others = everyField(*interpretation.schemas);
        fields.insert(fields.end(), others.begin(), others.end());
    }
    return fields;
}

bool matchesFieldName(const Matcher& matcher, const pb::FieldDescriptor& field) {
    if (field.is_extension())
        return matcher.matches('(' + std::string(field.full_name()) + ')');
    return matcher.matches(field.name());
}

bool matchesAnEnumName(const Matcher& matcher, const pb::EnumDescriptor& enumeration) {
    for (int i = 0; i < enumeration.value_count(); ++i) {
        if (matcher.matches(enumeration.value(i)->name()))
            return true;
    }
    return false;
}

} // namespace

Vocabulary Vocabulary::of(const Matcher& matcher, const Interpretation& interpretation) {
    Vocabulary vocabulary{.numbers = matcher.mayMatchNumbers()};
    std::unordered_set<const pb::EnumDescriptor*> seen{nullptr};
    for (const pb::FieldDescriptor* field : fieldsThatMayOccur(interpretation)) {
        vocabulary.fieldNames = vocabulary.fieldNames || matchesFieldName(matcher, *field);
        if (!vocabulary.enumNames && seen.insert(field->enum_type()).second)
            vocabulary.enumNames = matchesAnEnumName(matcher, *field->enum_type());
    }
    return vocabulary;
}

Sieve::Sieve(const Matcher& matcher, Vocabulary vocabulary, const Node& anyNode)
    : m_matcher(matcher), m_vocabulary(vocabulary), m_interpretation(*anyNode.interpretation()),
      m_clues(matcher, anyNode.snapshot().bytes()) {}

bool Sieve::bytesMayHit(const Body& message) {
    return m_vocabulary.any() || !message.laterParts.empty() ||
           m_clues.mayHoldMatch(message.span, message.syntax == Syntax::Text);
}

bool Sieve::fieldMayHit(const FieldType& field, const Level& message) {
    const Body& body = message.body();
    return message.isWide() || body.span.size() > largestSifted ||
           std::ranges::any_of(message.keptItems(), [&](const Item& item) {
               return item.type == &field && nameOrValueMayHit(item, body, 0);
           });
}

bool Sieve::nameOrValueMayHit(const Item& item, const Body& message, int depth) {
    return nameMayHit(item) || mayHit(item, item.type ? item.type->message : nullptr, message, depth);
}

bool Sieve::messageMayHit(const Body& message, int depth) {
    if (!bytesMayHit(message))
        return false;
    if (message.span.size() > largestSifted || depth >= maxDepth)
        return true;
    return withItemReader(message.span, message, [&](auto& reader) {
        for (Item item; reader.next(item);) {
            if (nameOrValueMayHit(item, message, depth))
                return true;
        }
        return false;
    });
}

bool Sieve::mayHit(const Item& item, const MessageType* type, const Body& level, int depth) {
    if (item.form == Form::Record && item.bits != 0) // A compressed frame.
        return true;
    if (item.form == Form::EmptyRun)
        return false;
    if (type && item.form != Form::Token && item.form != Form::String) {
        // A map's entry may leave out its key or its value, which then reads as the default.
        const bool defaultsMayHit = type->isMapEntry() && (m_vocabulary.numbers || m_vocabulary.enumNames) &&
                                    (isNumeric(type->keyField().type) || isNumeric(type->valueField().type));
        return defaultsMayHit || (type->isMapEntry() && m_matcher.matches({})) ||
               messageMayHit(level.inner(item.value, type), depth + 1);
    }
    if (item.type && isNumeric(item.type->type))
        return scalarMayHit(item);
    if (m_vocabulary.any() && (!item.type || factsOf(*item.type).mayNest))
        return true;
    return m_clues.mayHoldMatch(item.value, level.syntax == Syntax::Text) &&
           (!item.type || scalarMayHit(item));
}

bool Sieve::nameMayHit(const Item& item) {
    if (!item.type)
        return !item.name.empty() && m_matcher.matches(item.name);
    // An Any that text spells out may bring a type that the vocabulary did not foresee.
    return (m_vocabulary.fieldNames || !item.name.empty()) && factsOf(*item.type).nameMatches;
}

bool Sieve::scalarMayHit(const Item& item) {
    const FieldType& field = *item.type;
    if (!isNumeric(field.type)) {
        if (item.value.size() > largestSifted || item.form == Form::Block || factsOf(field).mayNest)
            return true;
        const std::optional<std::string_view> bytes = readBytes(item, m_scratch);
        return !bytes || m_matcher.matches(*bytes);
    }
    // An enum of such an unforeseen type, and a malformed key, are found as they are spelt.
    if (item.form == Form::Token && (field.enumeration || field.owner->isMapEntry()) &&
        m_matcher.matches(item.value.view(m_scratch)))
        return true;
    if (!m_vocabulary.numbers && !(m_vocabulary.enumNames && field.enumeration))
        return false;
    const std::optional<std::uint64_t> bits = readBits(item, field);
    m_scratch.clear();
    if (bits)
        appendToken(m_scratch, field, *bits);
    return bits && m_matcher.matches(m_scratch);
}

const Sieve::FieldFacts& Sieve::factsOf(const FieldType& field) {
    const auto [found, isNew] = m_facts.try_emplace(&field);
    if (isNew)
        found->second = {!field.owner->isMapEntry() && m_matcher.matches(field.name),
                         mayNest(field, m_interpretation)};
    return found->second;
}

} // namespace pg
