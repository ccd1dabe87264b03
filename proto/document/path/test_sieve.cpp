#include "proto/document/path/test_sieve.h"

#include "proto/document/path/comparison.h"
#include "proto/schema/literal.h"

namespace pg {

bool TestSieve::mayPass(const Item& element, const Level& list) {
    const Level* message = m_test ? open(element, list, 0) : nullptr;
    return !message || decide(*message, *m_test).value_or(true);
}

const Level* TestSieve::open(const Item& message, const Level& holder, std::size_t slot) {
    constexpr Offset largestSifted = 64 << 10;
    const bool isPlainRecord = message.form == Form::Record && message.bits == 0;
    const MessageType* type = message.type    ? message.type->message
                              : isPlainRecord ? holder.body().type
                                              : nullptr;
    if (!type || message.hasParts || message.value.size() > largestSifted)
        return nullptr;

    Level& level = m_levels[slot];
    level.scan(holder.body().inner(message.value, type));
    return level.isWide() ? nullptr : &level;
}

/// Stops where the matcher would, so that an operand which is in error is left for it to report.
TestSieve::Outcome TestSieve::decide(const Level& message, const PathTest& test) {
    if (test.kind == PathTest::Kind::Or || test.kind == PathTest::Kind::And) {
        const bool goesOn = test.kind == PathTest::Kind::And;
        for (const PathTest& operand : test.operands) {
            if (const Outcome outcome = decide(message, operand); outcome != goesOn)
                return outcome;
        }
        return goesOn;
    }
    const Outcome outcome =
        test.kind == PathTest::Kind::Present ? std::nullopt : anyPasses(message, test.path, test);
    return outcome ? Outcome(*outcome != (test.kind == PathTest::Kind::NotEqual)) : outcome;
}

TestSieve::Outcome TestSieve::anyPasses(const Level& message, std::span<const PathStep> steps,
                                        const PathTest& test) {
    const bool isNamed = !steps.empty() && steps.front().kind == PathStep::Kind::Field;
    const FieldType* field = isNamed ? message.body().type->byName(steps.front().text) : nullptr;
    if (!field)
        return std::nullopt;
    if (field->isMap)
        return anyPassesAtKey(*field, message, steps.subspan(1), test);
    Outcome outcome;
    for (const Item& item : message.keptItems()) {
        if (item.type != field || item.isOverridden || item.isMerged || item.form == Form::EmptyRun)
            continue;
        outcome = anyPassesIn(item, message, steps.subspan(1), test);
        if (outcome != false)
            break;
    }
    return outcome;
}

TestSieve::Outcome TestSieve::anyPassesAtKey(const FieldType& map, const Level& holder,
                                             std::span<const PathStep> steps, const PathTest& test) {
    if (steps.empty() || steps.front().kind != PathStep::Kind::Literal)
        return std::nullopt;
    const Result<Value> key = parseLiteral(map.message->keyField(), steps.front().text);
    const auto found = key ? holder.findEntry(map, *key) : std::nullopt;
    const Level* entry = found ? open(found->first, holder, steps.size() + 1) : nullptr;
    const Item* value = entry ? entry->winner(map.message->valueField()) : nullptr;
    return value ? anyPassesIn(*value, *entry, steps.subspan(1), test) : std::nullopt;
}

TestSieve::Outcome TestSieve::anyPassesIn(const Item& value, const Level& holder,
                                          std::span<const PathStep> steps, const PathTest& test) {
    const FieldType& field = *value.type;
    if (field.message) {
        const Level* message = open(value, holder, steps.size() + 1);
        return message ? anyPasses(*message, steps, test) : std::nullopt;
    }
    // Bytes may be read as something else.
    if (!steps.empty() || field.type == ValueType::Bytes)
        return std::nullopt;
    const Result<Value> read = readValue(value, field);
    return read ? satisfies(*read, field, test) : std::nullopt;
}

} // namespace pg
