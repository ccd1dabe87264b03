#include "proto/document/path/test_sieve.h"

#include "proto/document/node/node_data.h"
#include "proto/document/path/comparison.h"
#include "proto/document/scan/wrappers.h"
#include "proto/schema/literal.h"

namespace pg {

TestSieve::TestSieve(const PathTest& test, const Node& list)
    : m_test(test), m_list(list.data().elementLevel()),
      m_hasReadings(!list.interpretation()->readings.empty()) {}

bool TestSieve::mayPass(const Item& element) {
    const bool isScalar = element.type && !element.type->message;
    const Level* message = isScalar ? nullptr : open(element, m_list);
    return (!isScalar && !message) || decide(element, message, m_test).value_or(true);
}

const Level* TestSieve::open(const Item& message, const Level& holder) {
    constexpr Offset largestSifted = 64 << 10;
    const bool isPlainRecord = message.form == Form::Record && message.bits == 0;
    const MessageType* type = message.type    ? message.type->message
                              : isPlainRecord ? holder.body().type
                                              : nullptr;
    if (!type || message.hasParts || message.value.size() > largestSifted)
        return nullptr;

    const auto around = std::ranges::find_if(m_levels, [&](const Level& level) { return &level == &holder; });
    const auto depth = around == m_levels.end() ? 0 : around - m_levels.begin() + 1;
    if (depth == maxDepth)
        return nullptr;
    Level& level = depth < std::ssize(m_levels) ? m_levels[depth] : m_levels.emplace_back();
    level.scan(holder.body().inner(message.value, type));
    return level.isWide() ? nullptr : &level;
}

/// Stops where the matcher would, so that an operand which is in error is left for it to report.
TestSieve::Outcome TestSieve::decide(const Item& element, const Level* message, const PathTest& test) {
    if (test.kind == PathTest::Kind::Or || test.kind == PathTest::Kind::And) {
        const bool goesOn = test.kind == PathTest::Kind::And;
        for (const PathTest& operand : test.operands) {
            if (const Outcome outcome = decide(element, message, operand); outcome != goesOn)
                return outcome;
        }
        return goesOn;
    }
    const Outcome outcome = test.kind == PathTest::Kind::Present ? std::nullopt
                            : message ? anyPasses(*message, test.path, test)
                                      : anyPassesIn(element, m_list, test.path, test);
    return outcome ? Outcome(*outcome != (test.kind == PathTest::Kind::NotEqual)) : outcome;
}

TestSieve::Outcome TestSieve::anyPasses(const Level& message, Steps steps, const PathTest& test) {
    const bool isNamed = !steps.empty() && steps.front().kind == PathStep::Kind::Field;
    const FieldType* field = isNamed         ? message.body().type->byName(steps.front().text)
                             : steps.empty() ? wrappedField(message)
                                             : nullptr;
    if (!field)
        return std::nullopt;
    steps = steps.subspan(isNamed ? 1 : 0);
    if (field->isMap)
        return anyPassesAtKey(*field, message, steps, test);
    Outcome outcome;
    for (const Item& item : message.keptItems()) {
        if (item.type != field || item.isOverridden || item.isMerged || item.form == Form::EmptyRun)
            continue;
        outcome = anyPassesIn(item, message, steps, test);
        if (outcome != false)
            break;
    }
    return outcome;
}

TestSieve::Outcome TestSieve::anyPassesAtKey(const FieldType& map, const Level& holder, Steps steps,
                                             const PathTest& test) {
    if (steps.empty() || steps.front().kind != PathStep::Kind::Literal)
        return std::nullopt;
    auto known = m_keys.find({&steps.front(), &map});
    if (known == m_keys.end())
        known = m_keys
                    .emplace(std::pair(&steps.front(), &map),
                             parseLiteral(map.message->keyField(), steps.front().text))
                    .first;
    const Result<Value>& key = known->second;
    const auto found = key ? holder.findEntry(map, *key) : std::nullopt;
    const Level* entry = found ? open(found->first, holder) : nullptr;
    const Item* value = entry ? entry->winner(map.message->valueField()) : nullptr;
    return value ? anyPassesIn(*value, *entry, steps.subspan(1), test) : std::nullopt;
}

TestSieve::Outcome TestSieve::anyPassesIn(const Item& value, const Level& holder, Steps steps,
                                          const PathTest& test) {
    const FieldType& field = *value.type;
    if (field.message) {
        const Level* message = open(value, holder);
        return message ? anyPasses(*message, steps, test) : std::nullopt;
    }
    // The user may have chosen to read bytes as something else, and text may spell out the payload of an Any.
    if (!steps.empty() || (field.type == ValueType::Bytes && m_hasReadings) || value.form == Form::Block)
        return std::nullopt;
    const Result<Value> read = readValue(value, field);
    return read ? satisfies(*read, field, test) : std::nullopt;
}

} // namespace pg
