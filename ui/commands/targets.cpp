#include "ui/commands/targets.h"

#include "ui/common/look.h"
#include "ui/common/picker.h"

namespace pg {

Node enclosingMessage(const Node& node) {
    Node outer = node.parent();
    while (outer && !outer.hasFields())
        outer = outer.parent();
    return outer;
}

Node messageAtCurrent(const DocumentSession& session) {
    const Node value = session.currentValue();
    return value.hasFields() ? value : enclosingMessage(session.current());
}

Node listShownAtCurrent(const DocumentSession& session) {
    Node value = session.currentValue();
    if (value.hasElements())
        return value;
    // A message of nothing but lists is one list of whichever kind it holds.
    const MessageType* type = value.parent() ? value.messageType() : nullptr;
    if (!type || !std::ranges::all_of(type->fields(), &FieldType::isRepeated) ||
        value.depth() == session.current().depth())
        return {};
    const std::vector<Node> lists = value.children();
    return lists.size() == 1 && lists.front().hasElements() ? lists.front() : Node();
}

Node listAtCurrent(const DocumentSession& session) {
    if (Node shown = listShownAtCurrent(session))
        return shown;
    return session.current().isElement() ? session.current().parent() : Node();
}

bool hasSelection(const DocumentSession& session) {
    return !session.selection().empty();
}

Node selectedElement(const DocumentSession& session) {
    const Node node = session.selection().count() == 1 ? session.selection().first() : Node();
    return node && node.isElement() ? node : Node();
}

void editSelection(DocumentSession& session, const QString& label, const Selection& selection,
                   std::function<Status(Edit&, const Node&)> change) {
    session.edit(label, selection.first(),
                 [selection, change = std::move(change)](Edit& edit, const Node& first) -> Status {
                     return selection.under(first.rootNode()).forEach([&](const Node& node) {
                         return change(edit, node);
                     });
                 });
}

std::optional<Count> askIndex(QWidget* anchor, const QString& prompt, Count count) {
    const auto indexIn = [count](QString text) -> std::optional<Count> {
        bool isNumber = false;
        const Count number = text.remove(',').remove(' ').toLongLong(&isNumber);
        const Count index = number < 0 ? number + count : number;
        return isNumber && index >= 0 && index < count ? std::optional(index) : std::nullopt;
    };
    const QString range = QObject::tr("0 to %1, or -1 for the last").arg(formatCount(count - 1));
    const std::optional<QString> text = askLine(anchor, prompt + ": " + range, [&](const QString& typed) {
        return indexIn(typed) ? QString() : QObject::tr("Give a number from %1.").arg(range);
    });
    return text ? indexIn(*text) : std::nullopt;
}

} // namespace pg
