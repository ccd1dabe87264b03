#include "proto/document/edit/damage.h"

namespace pg {

Node damagedPart(const Node& node) {
    for (Node at = node; at.parent(); at = at.parent())
        if (isStream(at.syntax()) && at.flaw() != Flaw::None)
            return at;
    if (node.flaw() == Flaw::None)
        return {};
    const Node last = node.hasFields() ? node.locate(node.valueRange().end - 1) : node;
    return last.flaw() != Flaw::None && !last.hasFields() ? last : Node();
}

Status removeDamagedPart(Edit& edit, const Node& node) {
    if (needsRepair(node.parent()))
        PG_TRY(edit.repair(node.parent()));
    return edit.remove(node);
}

} // namespace pg
