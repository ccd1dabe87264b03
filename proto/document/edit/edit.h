#pragma once

#include "proto/document/node.h"

namespace pg {

class Changes;

/// Gathers any number of changes to one snapshot and makes them one revision. Every node passed in comes from
/// that snapshot and keeps its meaning throughout: indexes do not move as elements are removed or added.
/// Setting an absent node creates it and its absent parents. A change inside something that is also removed
/// or replaced is dropped; of two changes to one value, the later wins. After a failure, discard the edit.
/// Changes inside damaged data, overridden messages and provisional levels are refused.
class Edit {
public:
    /// Any node of the snapshot.
    explicit Edit(const Node& node);
    Edit(Edit&&) noexcept;
    Edit& operator=(Edit&&) noexcept;
    ~Edit();

    /// Fills an edit and commits it. Changes that come in the order of the file take little memory, however
    /// many they are: after each batch, the earlier ones are settled. If they turn out not to come in order,
    /// or a lens adds some to what is settled, it starts again and calls `fill` again.
    static Result<Revision> make(const Node& node, const std::function<Status(Edit&)>& fill,
                                 Count batch = 4096);

    /// For make(): until the next call, changes may come in any order from this offset on.
    void mayGoBackTo(Offset at);

    /// Changes to some neighbouring elements of a list, which any thread may work out.
    struct Part;

    /// `fill` sets or removes things in the elements at some indexes. Null if that fails, or if the changes
    /// bear on others: a lens follows them, they rename keys, or they are to a map with duplicate keys.
    static std::shared_ptr<Part> partOf(const Node& list, Range indexes,
                                        const std::function<Status(Edit&)>& fill);

    /// Only in make(), which starts again without parts if one does not come in the order of the file, or a
    /// later change goes back to it.
    bool takesParts() const;
    Status add(Part& part);

    /// Sets a scalar, and removes the oneof members that it displaces. An unknown field takes any type.
    Status set(const Node& node, const Value& value);

    /// Sets from what a person typed: the text itself for a string or bytes, and text format otherwise.
    /// That is its fields for a message, with or without braces, and `[a, b]` for a whole list.
    Status setFromText(const Node& node, std::string_view text);

    /// Makes an absent node present, as its default or as an empty message. A list gets one such element.
    Status create(const Node& node);

    /// Gives a scalar, a message, a list or a map the content of a node from any document: the exact bytes
    /// where both are in one syntax, and otherwise converted. Fails with Error::Kind::Loss if that would drop
    /// something.
    Status assign(const Node& node, const Node& source);

    /// Removes an element, or every occurrence of a field, or a key with its duplicates, or damage.
    /// An overridden value goes alone. The root is emptied.
    Status remove(const Node& node);

    /// Inserts a copy of a list's element after it. A map's value is copied to unusedKey().
    Status duplicate(const Node& element);

    /// Moves a list's or a map's element to just before the one that is now at `before`, which may be
    /// count(). What is moved to or inserted at one place in a list arrives in the order of the calls.
    /// Changes inside the element are dropped.
    Status move(const Node& element, Count before);

    /// Changes a map value's key; refuses a key that is taken.
    Status rename(const Node& mapValue, const Value& key);

    /// Replaces part of a string or bytes value, which in binary costs the same at any size, or the whole
    /// source of a message in text.
    Status overwrite(const Node& node, Range range, std::string bytes);

    /// Accepts what is left of a cut value, or a record with a bad checksum, so that it can be edited.
    Status repair(const Node& node);

    /// An absent value of the map under `wanted` or, as with unusedKey(), the nearest key that neither the
    /// map nor an earlier call has taken.
    Result<Node> newEntry(const Node& map, const Value& wanted);

    /// For Revision::remark.
    void remark(QString text) { m_remark = std::move(text); }

    Result<Revision> commit();

private:
    Edit(const Node& node, Count batch);

    /// Comes before each change.
    Status admit(const Node& node);

    /// Replaces a message's content by bytes in the syntax of its body.
    Status setBody(const Node& node, Rope body);
    Status assignMessage(const Node& node, const Node& source);
    Status assignElements(const Node& node, const Node& source);

    std::unique_ptr<Changes> m_changes;
    QString m_remark;
};

/// Whether Edit::repair() has anything to do for a node or one of its ancestors.
bool needsRepair(const Node& node);

/// A key that the map lacks: `wanted` if that is free, and otherwise the nearest thing, such as "T_2".
Result<Value> unusedKey(const Node& map, const Value& wanted);

} // namespace pg
