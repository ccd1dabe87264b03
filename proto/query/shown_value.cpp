#include "proto/query/shown_value.h"

#include "proto/document/summary.h"
#include "proto/schema/literal.h"

namespace pg {

std::string shownValue(const FieldType& field, const Value& value) {
    return isNumeric(value.type) ? formatValue(field, value) : value.bytes;
}

std::string shownSummary(const Node& node) {
    return summarize(node).toStdString();
}

Status withPathOf(const Node& node, const Status& status) {
    if (status.ok() || !status.error().where.path.isEmpty())
        return status;
    Error error = status.error();
    error.where.path = QString::fromStdString(node.path());
    return error;
}

} // namespace pg
