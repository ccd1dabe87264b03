#include "proto/query/diff/diff.h"
#include "proto/query/shown_value.h"

namespace pg {
namespace {

/// For a oneof's member that was added: the member that it displaced, or null.
Node displacedBy(const Difference& addition) {
    const FieldType* added = addition.right.field();
    if (!added || !added->isInOneof || addition.around.messageType() != added->owner)
        return {};
    for (const Node& child : addition.around.children()) {
        if (child.field() && child.field()->group == added->group && !child.isOverridden())
            return child;
    }
    return {};
}

Status undoDifference(Edit& edit, const Difference& difference) {
    const auto& [kind, left, right, around, position, finding] = difference;
    if (kind == Difference::Kind::Moved)
        return edit.move(right, position);
    if (const Node displaced = kind == Difference::Kind::Added ? displacedBy(difference) : Node())
        return edit.assign(right.parent().child(displaced.name()), displaced);
    if (kind == Difference::Kind::Added || !left.isPresent())
        return edit.remove(right);
    const Node target = right ? right : vacancyFor(difference);
    if (!target || left.kind() == Node::Kind::Damage)
        return Error::refused(QObject::tr("This cannot be put back on its own. Use Undo instead."));
    return edit.assign(target, left);
}

} // namespace

Node vacancyFor(const Difference& removal) {
    const Node& removed = removal.left;
    const Node& around = removal.around;
    if (const std::optional<Value> key = removed.key())
        return around.find(*key);
    if (removal.position > 0 && !around.hasElements())
        return around.newOccurrence();
    if (removal.position >= 0)
        return around.newElement(removal.position);
    const Node declared = removed.field() ? around.child(removed.name()) : Node();
    const Node field = declared ? declared : around.newField(removed.name());
    return field && removed.isElement() ? field.newElement(0) : field;
}

Status revert(Edit& edit, const Difference& difference) {
    return withPathOf(difference.node(), undoDifference(edit, difference));
}

} // namespace pg
