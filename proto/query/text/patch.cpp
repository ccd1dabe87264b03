#include "proto/query/text/patch.h"

#include "proto/document/check.h"
#include "proto/query/diff/diff.h"
#include "proto/query/shown_value.h"

#include <set>

namespace pg {
namespace {

/// The node of `message` that a node of its rendering stands for; null when there is none.
Node originalOf(const Node& rendered, const Node& message) {
    if (!rendered || !rendered.parent())
        return rendered ? message : Node();
    const Node around = originalOf(rendered.parent(), message);
    if (!around)
        return {};
    if (const std::optional<Value> key = rendered.key())
        return around.find(*key);
    return rendered.isElement() ? around.at(rendered.index()) : around.asMessage().child(rendered.name());
}

Status writeUnknown(Edit& edit, const Node& target, const Node& written) {
    if (!target)
        return Error::invalid(QObject::tr("With no schema, a field's name must be its number."));
    if (written.kind() == Node::Kind::Scalar) {
        const Result<Value> value = written.value();
        PG_TRY(value);
        return value->type == ValueType::Token ? edit.setFromText(target, value->bytes)
                                               : edit.set(target, Value::ofBytes(value->bytes));
    }
    if (written.kind() == Node::Kind::List) {
        for (Count i = 0; i < written.count(); ++i)
            PG_TRY(writeUnknown(edit, target.newElement(0), written.at(i)));
        return {};
    }
    // The fields are gathered in a message of their own, which then goes in as bytes.
    const Node empty = Node::root(Snapshot(), written.interpretation());
    Edit inner(empty);
    for (const Node& child : written.children())
        PG_TRY(writeUnknown(inner, empty.newField(child.name()), child));
    const Result<Revision> built = inner.commit();
    PG_TRY(built);
    return edit.set(target, Value::ofBytes(built->snapshot.bytes().toString()));
}

Status applyDifference(Edit& edit, const Node& message, Difference difference) {
    const Node rendered = difference.right ? difference.right : difference.around;
    (difference.right ? difference.right : difference.around) = originalOf(rendered, message);
    if (!difference.right && !difference.around)
        return withPathOf(rendered,
                          Error::refused(QObject::tr("This cannot be changed as text. Use the tree.")));
    const Node& written = difference.left;
    if (!written || !written.isUnknown() || difference.kind == Difference::Kind::Moved)
        return revert(edit, difference);
    if (!difference.right && difference.position < 0)
        difference.around = difference.around.asMessage();
    return withPathOf(
        written, writeUnknown(edit, difference.right ? difference.right : vacancyFor(difference), written));
}

Count unknownFieldsIn(const Node& node) {
    const Result<CheckReport> report = check(node, {.isSyntaxOnly = true});
    return report ? std::ranges::count(report->problems, Problem::Kind::Unknown, &Problem::kind) : 0;
}

/// An element that was both moved and changed looks like one that went and another that came, and would be
/// written anew from text that may not have shown all of it.
Status refuseHiddenLoss(std::span<const Difference> differences, const Node& message) {
    std::set<std::string> grown;
    for (const Difference& difference : differences) {
        if (!difference.right && difference.left.isElement())
            grown.insert(difference.around.path());
    }
    for (const Difference& difference : differences) {
        const Node& gone = difference.right;
        if (difference.left || !gone.isElement() || !grown.contains(gone.parent().path()))
            continue;
        if (const Node original = originalOf(gone, message);
            original && unknownFieldsIn(original) > unknownFieldsIn(gone))
            return withPathOf(
                gone, Error::refused(QObject::tr("This has unknown fields that the text does not show. "
                                                 "They would be lost if it is what you added elsewhere. "
                                                 "Apply a move or a deletion on its own, or use the tree.")));
    }
    return {};
}

} // namespace

Status patch(Edit& edit, const Node& message, const Node& before, const Node& after) {
    std::vector<Difference> differences;
    const auto keep = [&](const Difference& difference) {
        differences.push_back(difference);
        return true;
    };
    // Reverting makes the right side like the left, so the edited text goes on the left.
    PG_TRY(diff(after, before, keep, {.isForPatching = true}));
    PG_TRY(refuseHiddenLoss(differences, message));
    for (const Difference& difference : differences)
        PG_TRY(applyDifference(edit, message, difference));
    return {};
}

bool isFieldNumber(std::string_view name) {
    return !name.empty() && name.find_first_not_of("0123456789") == std::string_view::npos;
}

} // namespace pg
