#pragma once

#include "proto/document/scan/level.h"

#include <atomic>

namespace pg {

/// A value worked out on first use. Threads that race each work it out, and one result is kept.
template <typename T>
class Lazy {
public:
    Lazy() = default;
    Lazy(const Lazy&) {} // A copy starts afresh.
    Lazy& operator=(const Lazy&) = delete;
    ~Lazy() { delete m_value.load(std::memory_order_relaxed); }

    template <typename Fill>
    const T& get(const Fill& fill) const {
        T* value = m_value.load(std::memory_order_acquire);
        if (value)
            return *value;
        auto made = std::unique_ptr<T>(new T); // Not make_unique, which zeroes it first.
        fill(*made);
        return m_value.compare_exchange_strong(value, made.get()) ? *made.release() : *value;
    }

private:
    mutable std::atomic<T*> m_value = nullptr;
};

struct NodeContext {
    Snapshot snapshot;
    InterpretationPtr interpretation;
    Effort effort;
};

/// How a node's value is read, and what lies inside it.
struct NodeShape {
    const FieldType* valueType = &FieldType::plain(ValueType::Bytes);
    const FieldType* elementType = nullptr; ///< For bytes read as packed numbers.
    bool isMessage = false;                 ///< As opposed to bytes that hold one.
    bool isGuess = false;
    std::optional<Body> body;
    std::vector<Span> parts;

    /// The bytes that a string in text, or a compressed record, stands for.
    std::optional<Snapshot> decoded;
};

struct NodeData {
    /// Nodes are made by the million, and without a constructor each would be zeroed first.
    explicit NodeData(const Item& occurrence) : item(occurrence) {}

    /// What the node is in. A map's value is in its entry, which Node::parent() skips.
    std::shared_ptr<const NodeData> parent;
    const NodeContext* context = nullptr;
    std::shared_ptr<const NodeContext> ownContext; ///< The root keeps it alive for all.

    enum class Role : std::uint8_t { Root, Single, Group, Element };
    Role role = Role::Root;
    bool isPresent = true;
    bool isForcedMessage = false;
    bool isInProvisional = false;
    std::int16_t depth = 0;
    Count index = -1;

    /// The occurrence that counts. An absent node and a group of elements have only its type, number and
    /// name.
    Item item;
    std::shared_ptr<const Value> newName; ///< The key of an absent entry, or the bytes behind `item.name`.

    Lazy<NodeShape> lazyShape;
    Lazy<Level> lazyLevel;

    const NodeShape& shape() const;

    /// For a node whose shape has a body.
    const Level& level() const;

    /// The node whose level has this node's occurrences; null for the root.
    const NodeData* holder() const {
        return parent && parent->role == Role::Group ? parent->parent.get() : parent.get();
    }

    bool isMapEntry() const { return role == Role::Element && item.type && item.type->isMap; }
    bool isMapValue() const {
        return parent && parent->isMapEntry() && item.type && item.type->number == 2 && !item.isOverridden;
    }

    /// The entry for a map's value, and otherwise the node itself: what is added, moved and removed.
    const NodeData& unit() const { return isMapValue() ? *parent : *this; }

    /// The level and the slot that hold a list's or a map's elements.
    const Level& elementLevel() const { return role == Role::Group ? parent->level() : level(); }
    SlotKey elementSlot() const {
        return role == Role::Group ? SlotKey::of(item) : SlotKey{nullptr, bareListSlot};
    }
};

using NodeDataPtr = std::shared_ptr<const NodeData>;

/// Starts a node inside another.
std::shared_ptr<NodeData> makeChild(const NodeDataPtr& parent, NodeData::Role role, const Item& item,
                                    bool isPresent = true);

/// Node::children(), without the declared fields that `isWanted` turns down.
std::vector<Node> childrenOf(const NodeDataPtr& message,
                             const std::function<bool(const FieldType&)>& isWanted);

/// Node::forEach(), without making nodes for the items that `isWanted` turns down.
bool forEachWanted(const NodeDataPtr& list, Range indexes, const std::function<bool(const Item&)>& isWanted,
                   const std::function<bool(const Node&)>& visit);

/// Node::locate(), for offsets in `space`, which may be bytes that the node has decoded.
void locateIn(const Node& node, const Rope& space, std::span<const Offset> offsets,
              const std::function<void(const Node&)>& visit);

/// Works out a shape from the schema, the lenses, the user's readings or a guess, in that order.
void resolveShape(const NodeData& data, NodeShape& shape);

/// A handle that does not keep the node alive, for asking questions while its owner does.
inline Node borrow(const NodeData& data) {
    return Node(NodeDataPtr(NodeDataPtr(), &data));
}

} // namespace pg
