#include "ui/tree/row.h"

#include "proto/document/place.h"

namespace pg {
namespace {

std::unique_ptr<Row> rowOfNode(const Node& node) {
    auto row = std::make_unique<Row>();
    row->node = node;
    row->shown = shownValueOf(node);
    return row;
}

/// In the order of the schema, so that setting a field does not move it; then what the schema lacks.
std::vector<Node> fieldsWithUnset(const Node& message) {
    std::vector<Node> present = message.children();
    std::vector<Node> all;
    for (const FieldType& field : message.messageType()->fields()) {
        const auto others =
            std::ranges::stable_partition(present, [&](const Node& node) { return node.field() == &field; });
        const bool isSet = std::any_of(present.begin(), others.begin(),
                                       [](const Node& node) { return !node.isOverridden(); });
        all.insert(all.end(), present.begin(), others.begin());
        present.erase(present.begin(), others.begin());
        if (!isSet)
            all.push_back(message.child(field));
    }
    all.insert(all.end(), present.begin(), present.end());
    return all;
}

TreeRows elementRows(const Row& row) {
    TreeRows rows;
    const Count end = row.endElement();
    if (row.stride == 1) {
        const auto add = [&](const Node& element) {
            rows.push_back(rowOfNode(element));
            return true;
        };
        row.shown.forEach(add, row.firstElement(), end);
        return rows;
    }
    for (Count from = row.firstElement(); from < end; from += row.stride) {
        Row& range = *rows.emplace_back(std::make_unique<Row>());
        range.node = range.shown = row.shown;
        range.from = from;
        range.to = std::min(end, from + row.stride);
        range.stride = row.stride / Row::mostElements;
    }
    return rows;
}

} // namespace

bool Row::mayHaveChildren(bool withUnset) const {
    if (holdsElements())
        return endElement() > firstElement();
    if (!shown.hasFields())
        return false;
    if (withUnset && shown.messageType() && !shown.messageType()->fields().empty())
        return true;
    // An empty block of text is a few blanks rather than nothing.
    constexpr Offset longestBlank = 40;
    const Offset length = shown.approximateLength();
    return shown.syntax() == Syntax::Text && length <= longestBlank ? !shown.children().empty() : length > 0;
}

TreeRows Row::readChildren(bool withUnset) const {
    if (holdsElements())
        return elementRows(*this);
    TreeRows rows;
    if (shown.hasFields()) {
        for (const Node& field : withUnset&& shown.messageType() ? fieldsWithUnset(shown) : shown.children())
            rows.push_back(rowOfNode(field));
    }
    return rows;
}

bool Row::needsFolding() const {
    return holdsElements() && endElement() - firstElement() > stride * mostElements;
}

void Row::catchUp() {
    if (!isBehind)
        return;
    constexpr Count screenful = 64; // Finding an element costs far more than reading on from it.
    const Count first = parent->firstElement();
    const Count end = std::min<Count>(position + screenful, std::ssize(parent->children));
    const auto renew = [&](const Node& element) {
        Row& row = *parent->children[static_cast<std::size_t>(element.index() - first)];
        if (std::exchange(row.isBehind, false)) {
            row.node = element;
            row.shown = shownValueOf(element);
        }
        return true;
    };
    parent->shown.forEach(renew, first + position, first + end);
}

void Row::claimChildren() {
    int next = 0;
    for (const auto& child : children) {
        child->parent = this;
        child->position = next++;
    }
}

} // namespace pg
