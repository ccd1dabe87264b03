#include "proto/query/diff/diff.h"
#include "proto/query/shown_value.h"

namespace pg {
namespace {

Status undoDifference(Edit& edit, const Difference& difference) {
    const auto& [kind, left, right, around, position, finding] = difference;
    if (kind == Difference::Kind::Moved)
        return edit.move(right, position);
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
