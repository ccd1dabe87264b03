#pragma once

#include "proto/schema/message_type.h"

#include <unordered_set>

namespace pg {

/// Visits each field of a type, and of every type that its fields lead to, once. The type may be null.
template <typename Visit>
void forEachReachableField(const MessageType* root, const Visit& visit) {
    std::unordered_set<const MessageType*> seen{nullptr};
    std::deque<const MessageType*> pending{root};
    for (; !pending.empty(); pending.pop_front()) {
        if (!seen.insert(pending.front()).second)
            continue;
        for (const FieldType& field : pending.front()->fields()) {
            visit(field);
            pending.push_back(field.message);
        }
    }
}

} // namespace pg
