#include "proto/document/edit/changes.h"
#include "proto/document/edit/edit.h"

namespace pg {
namespace {

Value highestKeyOf(const Node& map) {
    Value highest = map.field()->message->keyField().defaultValue();
    map.forEach([&](const Node& value) {
        if (const std::optional<Value> key = value.key(); key && key->approximate() > highest.approximate())
            highest = *key;
        return true;
    });
    return highest;
}

Result<Value> firstFreeKey(const Node& map, const Value& wanted,
                           const std::function<bool(const Node&)>& isFree) {
    const ValueType type = map.field()->message->keyField().type;
    Value key = wanted;
    for (int attempt = 2; !isFree(map.find(key)); ++attempt) {
        if (type == ValueType::Bool && attempt > 2)
            return placedAt(map,
                            Error::refused(QObject::tr("The map already has both keys, true and false.")));
        // Each try searches the map, and a map may use a million numbers in a row.
        if (constexpr int fewTries = 32; attempt == fewTries && type != ValueType::String)
            key = highestKeyOf(map);
        if (type == ValueType::String)
            key.bytes = (wanted.bytes.empty() ? "key" : wanted.bytes) + '_' + std::to_string(attempt);
        else
            key.bits =
                type == ValueType::Bool ? key.bits ^ 1 : bitsFromWire(type, bitsToWire(type, key.bits + 1));
    }
    return key;
}

} // namespace

Result<Node> Edit::newEntry(const Node& map, const Value& wanted) {
    const Result<Value> key = firstFreeKey(
        map, wanted, [&](const Node& value) { return !value.isPresent() && m_changes->claimKey(value); });
    PG_TRY(key);
    return map.find(*key);
}

Result<Value> unusedKey(const Node& map, const Value& wanted) {
    return firstFreeKey(map, wanted, [](const Node& value) { return !value.isPresent(); });
}

} // namespace pg
