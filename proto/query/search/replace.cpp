#include "proto/query/bulk_editor.h"
#include "proto/query/search/search.h"
#include "proto/query/shown_value.h"
#include "proto/query/text_like.h"
#include "proto/schema/literal.h"

namespace pg {
namespace {

/// A match inside an image or a tensor is an accident, and replacing it would ruin them.
bool isBinaryData(const Value& value) {
    return value.type == ValueType::Bytes && !isTextLike(value.bytes);
}

class Replacer {
public:
    Replacer(const Matcher& matcher, std::string_view replacement, Edit* edit, Replacements& tally)
        : m_matcher(matcher), m_replacement(replacement), m_edit(edit), m_tally(tally) {}

    Status replace(const Hit& hit) {
        const Node& node = hit.node;
        if (!hit.inKey && !hit.inValue)
            return {};
        if (isUnreachable(node) || needsRepair(node))
            return skip();
        if (const std::optional<Value> key = node.key(); key && hit.inKey)
            PG_TRY(change(node.parent().field()->message->keyField(), *key, node, &Edit::rename));
        if (!hit.inValue)
            return {};
        const Result<Value> value = node.value();
        if (!value || isBinaryData(*value))
            return skip();
        return change(node.valueType(), *value, node, &Edit::set);
    }

private:
    Status skip() {
        ++m_tally.skipped;
        return {};
    }

    Status change(const FieldType& field, const Value& old, const Node& node,
                  Status (Edit::*apply)(const Node&, const Value&)) {
        const Result<Value> value =
            parseValue(field, m_matcher.replaced(shownValue(field, old), m_replacement));
        PG_TRY(value);
        if (*value == old)
            return {};
        ++m_tally.changed;
        return m_edit ? (m_edit->*apply)(node, *value) : Status();
    }

    const Matcher& m_matcher;
    std::string_view m_replacement;
    Edit* m_edit;
    Replacements& m_tally;
};

} // namespace

Status replaceIn(const Hit& hit, const Matcher& matcher, std::string_view replacement, Edit* edit,
                 Replacements& tally) {
    PG_TRY(matcher.checkReplacement(replacement));
    return withPathOf(hit.node, Replacer(matcher, replacement, edit, tally).replace(hit));
}

Result<Replacements> replaceAll(const Node& scope, const Matcher& matcher, std::string_view replacement,
                                Edit* edit, Progress& progress) {
    BulkEditor<Hit, Replacements> editor(edit, [&](Edit* into, const Hit& hit, Replacements& tally) {
        return replaceIn(hit, matcher, replacement, into, tally);
    });
    PG_TRY(search(
        scope, matcher, [&](const Hit& hit) { return editor.visit(hit); }, progress, editor.batchVisit()));
    return editor.result();
}

} // namespace pg
