#include "ui/problems/damage_edits.h"

#include <set>

namespace pg {
namespace {

Node repairablePart(const Node& node) {
    return needsRepair(node) ? node : Node();
}

Status repairPart(Edit& edit, const Node& node) {
    return edit.repair(node);
}

/// Several problems can lead to one part, which is changed once.
DocumentSession::BulkFill changeEachPart(std::vector<Place> places, Node (*partAt)(const Node&),
                                         Status (*change)(Edit&, const Node&), const QString& ifNone) {
    return [=, places = std::move(places)](Edit& edit, const Node& root, Progress& progress) -> Status {
        std::set<Offset> changed;
        progress.start(std::ssize(places));
        for (const Place& place : places) {
            if (progress.isCancelled())
                return Error::cancelled();
            const Node found = place.find(root);
            if (const Node part = found ? partAt(found) : found;
                part && changed.insert(part.range().begin).second)
                PG_TRY(change(edit, part));
            progress.advance(1);
        }
        return changed.empty() ? Error::refused(ifNone) : Status();
    };
}

} // namespace

void repairDamage(DocumentSession& session, std::vector<Place> places) {
    session.editInBackground(
        QObject::tr("Repair"),
        changeEachPart(std::move(places), repairablePart, repairPart,
                       QObject::tr("These bytes cannot be read at all. They can only be deleted.")));
}

void deleteDamage(DocumentSession& session, std::vector<Place> places) {
    session.editInBackground(
        QObject::tr("Delete Damage"),
        changeEachPart(std::move(places), damagedPart, removeDamagedPart,
                       QObject::tr("All that is there can be read, so there is nothing to delete. "
                                   "Repair closes what was left open.")));
}

} // namespace pg
