#pragma once

#include "proto/document/scan/level.h"

namespace pg {

/// The elements of a list or a map as bare items, for passes over millions of them. Thread-safe.
class Elements {
public:
    /// For a node that hasElements().
    explicit Elements(Node list);

    const Node& list() const { return m_list; }
    const Level& level() const { return m_level; }
    Count count() const { return m_count; }

    /// How many elements make a fair share of work for one thread.
    Count chunkSize() const;

    template <typename Visit>
    void forEach(Count from, Count to, const Visit& visit) const {
        if (from < to)
            m_level.forEachElement(m_slot, from, [&](const Item& item) {
                visit(item, from);
                return ++from < to;
            });
    }

    Item at(Count index) const;

    /// The type of the message that an item of this list is; null for a scalar or with no schema.
    const MessageType* messageTypeOf(const Item& item) const {
        return item.type ? item.type->message : item.form == Form::Record ? m_level.body().type : nullptr;
    }

private:
    Node m_list;
    Count m_count;
    SlotKey m_slot;
    const Level& m_level;
};

/// The elements at some indexes, in that order. Reads neighbours in one pass.
std::vector<Node> elementsAt(const Node& list, std::span<const Count> indexes);

} // namespace pg
