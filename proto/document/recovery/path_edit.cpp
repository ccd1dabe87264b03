#include "proto/document/recovery/path_edit.h"

#include "proto/document/scan/item.h"
#include "proto/io/file_source.h"

#include <set>

namespace pg {
namespace {

constexpr Offset longValue = 4 << 10;

// Making a step again by path takes about 400 bytes for each change.
constexpr Count mostPathEdits = 500'000;
constexpr Count mostSplices = 4 * mostPathEdits; ///< A change is a splice, and one for each length around it.

using Shift = OffsetMap::Shift;

bool isCollection(const Node& node) {
    return node.kind() == Node::Kind::List || node.kind() == Node::Kind::Map;
}

Detached detach(const Value& value) {
    return {value.type, value.bits, Syntax::Wire, Rope(value.bytes)};
}

std::optional<Detached> detach(const Node& node) {
    if (node.kind() == Node::Kind::Message)
        return Detached{ValueType::Message, 0, node.body().syntax, node.bytes()};
    if (node.kind() != Node::Kind::Scalar)
        return std::nullopt;
    if (node.hasFields() || node.hasElements())
        return Detached{ValueType::Bytes, 0, Syntax::Wire, node.bytes()};
    const Result<Value> value = node.value();
    return value ? std::optional(detach(*value)) : std::nullopt;
}

/// Reads a list a stretch at a time. Node::at() rereads hundreds of elements for each one.
class NearbyElements {
public:
    explicit NearbyElements(Node list) : m_list(std::move(list)), m_count(m_list.count()) {}

    Count count() const { return m_count; }

    /// Null past the end.
    Node at(Count index) {
        constexpr Count stretch = 128;
        if (index >= m_count)
            return {};
        if (index < m_first || index >= m_first + std::ssize(m_nodes)) {
            m_first = std::max<Count>(0, index - stretch / 4);
            m_nodes.clear();
            const auto keep = [&](const Node& element) {
                m_nodes.push_back(element);
                return true;
            };
            m_list.forEach(keep, m_first, m_first + stretch);
        }
        return m_nodes[index - m_first];
    }

private:
    Node m_list;
    Count m_count;
    Count m_first = 0;
    std::vector<Node> m_nodes;
};

/// Walks two roots side by side, only where the bytes were changed.
class Describer {
public:
    Describer(std::span<const Shift> shifts, const std::function<void(PathEdit&&)>& visit, Progress& progress)
        : m_shifts(shifts), m_visit(visit), m_progress(progress) {}

    bool run(const Node& before, const Node& after) {
        isCollection(before) ? compareElements(before, after) : compareFields(before, after);
        if (!m_last || hasGivenUp())
            return false;
        m_visit(*std::move(m_last));
        return true;
    }

private:
    bool hasGivenUp() const { return m_progress.isCancelled() || m_count > mostPathEdits; }

    /// The first shift that ends at or after an offset, on one side of the change.
    auto shiftsFrom(Offset at, Range Shift::* side = &Shift::before) const {
        return std::ranges::partition_point(m_shifts,
                                            [&](const Shift& shift) { return (shift.*side).end < at; });
    }

    bool hasSurvivingByte(Range range, Range Shift::* side = &Shift::before) const {
        for (auto shift = shiftsFrom(range.begin, side); shift != m_shifts.end() && !range.empty(); ++shift) {
            if (((*shift).*side).begin > range.begin)
                break;
            range.begin = std::min(range.end, ((*shift).*side).end);
        }
        return !range.empty();
    }

    /// The caller may go on filling it in until the next.
    PathEdit& add(PathEdit::Kind kind, const Node& target, const Node& content = {}) {
        if (m_last)
            m_visit(*std::move(m_last));
        ++m_count;
        PathEdit& edit = m_last.emplace(PathEdit{kind, target.path(), {}, m_anchors});
        if (kind <= PathEdit::Kind::Rename)
            edit.before = digestOf(target);
        if (const std::optional<Detached> detached = content ? detach(content) : Detached())
            edit.content = *detached;
        else
            edit.kind = PathEdit::Kind::Opaque;
        return edit;
    }

    void compare(const Node& before, const Node& after) {
        if (before.kind() != after.kind() || before.kind() == Node::Kind::Damage) {
            compareUnlike(before, after);
        } else if (isCollection(before)) {
            compareElements(before, after);
        } else if (before.hasFields() && after.hasFields() && hasSurvivingByte(before.valueRange())) {
            compareFields(before, after);
        } else if (!addOverwrites(before, after)) {
            add(PathEdit::Kind::Set, before, after);
        }
    }

    /// A field with no schema is a list only while it occurs more than once.
    void compareUnlike(const Node& before, const Node& after) {
        const auto asList = [](const Node& node) {
            return node.isUnknown() && !isCollection(node) && !node.isElement()
                       ? node.newOccurrence().parent()
                       : node;
        };
        if (isCollection(before) != isCollection(after) && isCollection(asList(before)) &&
            isCollection(asList(after)))
            compareElements(asList(before), asList(after));
        else
            add(PathEdit::Kind::Set, before, after);
    }

    bool addOverwrites(const Node& before, const Node& after) {
        const Range value = before.valueRange();
        if (before.syntax() == Syntax::Text || value.size() < longValue || !hasSurvivingByte(value))
            return false;
        for (auto shift = shiftsFrom(value.begin); shift != m_shifts.end() && shift->before.end <= value.end;
             ++shift) {
            if (shift->before.begin < value.begin || shift->after.end > after.valueRange().end)
                continue;
            PathEdit& edit = add(PathEdit::Kind::Overwrite, before);
            edit.range = {shift->before.begin - value.begin, shift->before.end - value.begin};
            edit.before = digestOf(before.snapshot().bytes().slice(shift->before).span(), value.size());
            edit.content.bytes = after.snapshot().bytes().slice(shift->after);
        }
        return true;
    }

    void compareFields(const Node& before, const Node& after) {
        const auto hasPath = [](const Node& child) {
            return child.kind() != Node::Kind::Damage && !child.isOverridden() && child.isPresent();
        };
        std::set<std::string> names;
        for (const Node& old : before.children()) {
            if (!hasPath(old) || !names.insert(old.name()).second)
                continue;
            const Node now = after.child(old.name());
            if (!now || !now.isPresent())
                add(digestOf(now) != 0 ? PathEdit::Kind::Displace : PathEdit::Kind::Remove, old);
            else if (!old.hasSameBytes(now))
                compare(old, now);
        }
        for (const Node& now : after.children()) {
            if (hasPath(now) && !names.contains(now.name()))
                addField(before, now);
        }
    }

    void addField(const Node& message, const Node& field) {
        const Node absent = message.child(field.name());
        if (!absent)
            addUndeclaredField(message, field);
        else if (isCollection(absent))
            compareElements(absent, field);
        else
            add(PathEdit::Kind::Set, absent, field);
    }

    void addUndeclaredField(const Node& message, const Node& field) {
        for (Count i = 0; i < (isCollection(field) ? field.count() : 1); ++i)
            add(PathEdit::Kind::AddField, message, isCollection(field) ? field.at(i) : field).newField =
                field.name();
    }

    /// How many elements from `from` on end before the next change.
    Count countUntouched(NearbyElements& list, Count from) const {
        const auto next = shiftsFrom(list.at(from).range().begin);
        if (next == m_shifts.end())
            return list.count() - from;
        const auto isUntouched = [&](Count index) {
            return index < list.count() && list.at(index).range().end < next->before.begin;
        };
        Count found = 0;
        Count stride = 1;
        for (; isUntouched(from + found + stride - 1); stride *= 2)
            found += stride;
        for (stride /= 2; stride > 0; stride /= 2)
            found += isUntouched(from + found + stride - 1) ? stride : 0;
        return found;
    }

    void compareElements(const Node& before, const Node& after) {
        NearbyElements olds(before);
        NearbyElements news(after);
        for (Count i = 0, j = 0; (i < olds.count() || j < news.count()) && !hasGivenUp();) {
            const Node old = olds.at(i);
            const Node now = news.at(j);
            const bool oldStays = old && hasSurvivingByte(old.range());
            const bool newWasThere = now && hasSurvivingByte(now.range(), &Shift::after);
            if (old && now && oldStays == newWasThere) {
                const Count untouched = countUntouched(olds, i);
                if (untouched == 0 && !old.hasSameBytes(now))
                    compareElement(old, now);
                i += std::max<Count>(1, untouched);
                j += std::max<Count>(1, untouched);
            } else if (old && (!oldStays || !now)) {
                removeElement(old, after);
                ++i;
            } else {
                insertElement(before, old, now);
                ++j;
            }
        }
    }

    void compareElement(const Node& old, const Node& now) {
        if (!old.key()) {
            m_anchors.push_back(Anchor::of(old));
            compare(old, now);
            m_anchors.pop_back();
        } else if (old.key() == now.key()) {
            compare(old, now);
        } else if (digestOf(old) == digestOf(now) && !now.parent().find(*old.key()).isPresent() &&
                   !old.parent().find(*now.key()).isPresent()) {
            add(PathEdit::Kind::Rename, old).content = detach(*now.key());
        } else {
            removeElement(old, now.parent());
            insertElement(old.parent(), {}, now);
        }
    }

    void removeElement(const Node& old, const Node& newCollection) {
        if (!old.key())
            add(PathEdit::Kind::Remove, old).anchors.push_back(Anchor::of(old));
        else if (!old.isOverridden() && !newCollection.find(*old.key()).isPresent())
            add(PathEdit::Kind::Remove, old);
    }

    void insertElement(const Node& oldCollection, const Node& next, const Node& now) {
        if (now.key()) {
            if (!now.isOverridden())
                add(PathEdit::Kind::Set, oldCollection.find(*now.key()), now);
            return;
        }
        PathEdit& edit = add(PathEdit::Kind::Insert, oldCollection, now);
        edit.range.begin = next ? next.index() : -1;
        if (next)
            edit.anchors.push_back(Anchor::of(next));
    }

    std::span<const Shift> m_shifts;
    const std::function<void(PathEdit&&)>& m_visit;
    Progress& m_progress;
    std::vector<Anchor> m_anchors;
    std::optional<PathEdit> m_last;
    Count m_count = 0;
};

} // namespace

bool describeChanges(const Node& before, const Node& after, const OffsetMap& changes,
                     const std::function<void(PathEdit&&)>& visit, Progress& progress) {
    Count count = 0;
    changes.forEachPart([&](const Shift&) { ++count; });
    if (count > mostSplices)
        return false;
    Spool spool(Spool::littleMemory);
    bool isWritten = true;
    changes.forEachPart([&](const Shift& part) {
        isWritten = isWritten && spool.write({reinterpret_cast<const char*>(&part), sizeof part});
    });
    const Result<Rope> parts = spool.finish();
    return isWritten && parts &&
           Describer({reinterpret_cast<const Shift*>(parts->span().data), static_cast<std::size_t>(count)},
                     visit, progress)
               .run(before, after);
}

} // namespace pg
