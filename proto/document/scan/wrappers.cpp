#include "proto/document/scan/wrappers.h"

namespace pg {

bool isOnlyOneof(const MessageType& type) {
    return type.groupCount() == 1 && std::ranges::all_of(type.fields(), &FieldType::isInOneof);
}

bool isOnlyList(const MessageType& type) {
    return type.fields().size() == 1 && type.fields().front().isRepeated;
}

const FieldType* wrappedField(const Level& message) {
    const MessageType* type = message.body().type;
    const std::span<const Item> items = message.keptItems();
    const bool isAllDeclared =
        message.isWide()
            ? std::ranges::all_of(message.allSlots(), [](const Level::Slot& slot) { return slot.key.type; })
            : std::ranges::all_of(items, &Item::type);
    if (!type || !isAllDeclared)
        return nullptr;
    if (isOnlyList(*type))
        return &type->fields().front();
    return isOnlyOneof(*type) && std::ranges::count(items, false, &Item::isMerged) == 1 ? items.back().type
                                                                                        : nullptr;
}

} // namespace pg
