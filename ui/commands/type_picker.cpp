#include "ui/commands/type_picker.h"

#include "proto/schema/reference/comments.h"
#include "ui/common/picker.h"

#include <QFileInfo>

#include <set>

namespace pg {

std::optional<const MessageType*> pickType(QWidget* anchor, const SchemaSet& schemas,
                                           const std::vector<Candidate>& candidates, bool offersNone) {
    std::vector<PickerItem> items;
    std::vector<const pb::Descriptor*> types;
    std::set<const pb::Descriptor*> listed;
    const auto add = [&](const pb::Descriptor* type, const QString& detail) {
        if (!listed.insert(type).second)
            return;
        items.push_back({QString::fromStdString(std::string(type->full_name())), detail, commentOf(type)});
        types.push_back(type);
    };
    for (const Candidate& candidate : candidates) {
        if (const int percent = qRound(candidate.score * 100); percent > 0)
            add(candidate.descriptor, QObject::tr("%1% fit").arg(percent));
    }
    if (offersNone) {
        items.push_back(
            {QObject::tr("No schema"), {}, QObject::tr("Show field numbers, or a text file's own names.")});
        types.push_back(nullptr);
    }
    for (const SchemaPoolPtr& pool : schemas.pools()) {
        const QString source = QFileInfo(pool->origin()).fileName();
        for (const pb::Descriptor* type : pool->messages())
            add(type, source);
    }
    const std::optional<int> choice = pick(anchor, QObject::tr("Search message types"), std::move(items));
    if (!choice)
        return std::nullopt;
    const pb::Descriptor* type = types.at(*choice);
    return type ? &schemas.type(*type) : nullptr;
}

} // namespace pg
