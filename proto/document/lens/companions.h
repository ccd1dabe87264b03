#pragma once

#include "proto/document/edit/edit.h"

#include <QScopedValueRollback>

#include <unordered_map>

namespace pg {

/// A change that a caller asked of an Edit.
struct AskedChange {
    enum class Kind : std::uint8_t { Set, Rename, Remove, Arrange, Other };

    Kind kind = Kind::Other;
    Node node;
    Value value; ///< The new value, or the new key.

    /// Makes the same change to another node.
    std::function<Status(Edit&, const Node&)> repeat;

    /// A change that is one call of an Edit.
    template <typename Method, typename... Arguments>
    static AskedChange of(const Node& node, Method method, const Arguments&... arguments) {
        return {Kind::Other, node, {}, [=](Edit& edit, const Node& other) {
                    return (edit.*method)(other, arguments...);
                }};
    }

    /// Setting the key of a map's entry is a rename of its value.
    static AskedChange ofSet(const Node& node, const Value& value);
    static AskedChange ofMove(const Node& element, Count before);
};

/// Follows one Edit for a lens.
class Companion {
public:
    virtual ~Companion() = default;
    virtual void hear(const AskedChange& change) = 0;

    /// Called once, when it has heard everything, if that is anything. It may refuse the edit.
    virtual Status plan() { return {}; }

    /// Makes its changes, which call no lens. Those that may be many it makes in the order of the file, and
    /// only up to `end`; the last call is with `endOfAll`.
    virtual Status accompany(Edit& edit, Offset end) = 0;

    /// The edit starts again, and will ask for the same changes.
    virtual void rewind() {}

    static constexpr Offset endOfAll = std::numeric_limits<Offset>::max();
};

/// A skill: adds the changes that must go with others, or refuses them. They join the same revision.
class CompanionLens {
public:
    virtual ~CompanionLens() = default;

    /// The full names of the fields whose changes it hears of, at any depth inside them.
    virtual std::vector<std::string> watchedFields() const = 0;

    virtual std::unique_ptr<Companion> newCompanion() const = 0;
};

/// For fields that are never changed by the million: it gets all the changes at once, with their nodes.
class GatheringCompanionLens : public CompanionLens {
public:
    std::unique_ptr<Companion> newCompanion() const final;
    virtual Status accompany(Edit& edit, std::span<const AskedChange> changes) const = 0;
};

/// Tells an Edit's changes to the lenses that watch them. One that nobody watches costs a few look-ups.
class Companions {
public:
    explicit Companions(const Node& node);

    /// While one lives, changes are the steps of the one that was noted, and are not noted themselves.
    using Noting = QScopedValueRollback<bool>;

    /// `describe` makes the AskedChange, and is called only if a lens watches the node.
    template <typename Describe>
    [[nodiscard]] Noting note(const Node& node, const Describe& describe) {
        if (const std::uint64_t watchers = m_isInChange || m_arePlanned ? 0 : watchersOf(node); watchers != 0)
            tell(watchers, describe());
        return Noting(m_isInChange, true);
    }

    bool haveHeard() const;

    Status plan();
    bool arePlanned() const { return m_arePlanned; }

    /// Does nothing until they are planned, or during a change.
    Status accompany(Edit& edit, Offset end);
    void rewind();

private:
    struct Watcher {
        const CompanionLens* lens = nullptr;
        std::vector<std::string> fields;
        std::unique_ptr<Companion> companion; ///< Null until there is something to hear.
    };

    /// A bit for each watcher.
    std::uint64_t watchersOf(const Node& node);
    void tell(std::uint64_t watchers, const AskedChange& change);

    std::vector<Watcher> m_watchers;
    std::unordered_map<const FieldType*, std::uint64_t> m_byField;
    bool m_isInChange = false;
    bool m_arePlanned = false;
};

} // namespace pg
