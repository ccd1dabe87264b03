#pragma once

#include "proto/document/node/node_data.h"

#include <list>

namespace pg {

/// An absent node that an edit is filling: a value, a message, or the new elements of a list or a map.
/// Drafts nest, so that several changes under one missing parent create it once.
class Draft {
public:
    explicit Draft(Node node) : m_node(std::move(node)) {}

    const Node& node() const { return m_node; }
    const std::list<Draft>& children() const { return m_children; }

    /// So that the bytes do not depend on the order in which the fields were set.
    std::vector<const Draft*> childrenByNumber() const;

    /// The draft of a node that is directly in this one. One that it displaces from a oneof is dropped.
    Draft& child(const Node& node);

    /// Forgets the draft that competes with a present node for its oneof.
    void dropRivalOf(const NodeData& member);

    void setValue(Value value);

    /// Binary, or plain text, as the node's body is.
    void setBody(std::string body);

    /// Makes this element of a list stand for a present one, outside runs, which is copied as it is written.
    void setMoved(Node element) { m_moved = std::move(element); }
    const Node& moved() const { return m_moved; }

    /// As a field or a record; for a list, all its new elements. In text, `step` is one step of indentation.
    std::string encodeField(std::string_view step) const;

    /// As an element inside a packed run or a bracketed list.
    std::string encodeElement(std::string_view step) const;

private:
    std::string encodeBody(std::string_view step) const;
    std::string encodeChildren(std::string_view step, Syntax syntax) const;
    Value value(std::string_view step) const;

    Node m_node;
    Node m_moved;
    std::optional<Value> m_value;
    std::string m_body;
    std::list<Draft> m_children;
    std::unordered_map<std::string, Draft*> m_byIdentity;
};

} // namespace pg
