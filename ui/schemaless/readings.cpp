#include "ui/schemaless/readings.h"

#include "ui/commands/type_picker.h"
#include "ui/common/picker.h"
#include "ui/shell/workspace.h"

#include <QPointer>

namespace pg {

void pickReading(Workspace& workspace, DocumentSession& session, ReadingScope scope) {
    const Node node = rereadableNode(session);
    const std::vector<Reading> readings = node.readings();
    std::vector<PickerItem> items;
    items.reserve(readings.size());
    for (const Reading& reading : readings)
        items.push_back({nameOf(reading),
                         reading == node.reading() ? QObject::tr("now") : QString(),
                         previewReading(node, reading).simplified(),
                         {}});
    const QPointer alive(&session);
    if (const auto choice = pick(workspace.window(), QObject::tr("Read as"), std::move(items));
        choice && alive)
        chooseReading(session, readings[*choice], scope);
}

Node rereadableNode(const DocumentSession& session) {
    Node node = session.currentValue();
    if (node.kind() == Node::Kind::List && node.parent())
        node = node.at(0);
    else if (node.isElement() && node.parent().kind() == Node::Kind::Scalar)
        node = node.parent();
    return node && node.kind() != Node::Kind::Damage && !node.isOverridden() && node.reading() ? node
                                                                                               : Node();
}

void chooseReading(DocumentSession& session, const std::optional<Reading>& reading, ReadingScope scope) {
    const Node node = rereadableNode(session);
    const bool isList = session.currentValue().kind() == Node::Kind::List;
    if (node)
        session.setInterpretation(withReading(node, reading, isList ? ReadingScope::EveryOccurrence : scope));
}

void decodeAsType(Workspace& workspace, DocumentSession& session, ReadingScope scope) {
    const QPointer alive(&session);
    const SchemaSetPtr schemas = session.interpretation()->schemas;
    if (const auto type = pickType(workspace.window(), *schemas, {}, true); type && alive)
        chooseReading(session, Reading{ValueType::Message, false, *type ? (*type)->fullName() : ""}, scope);
}

void installReadings(Workspace& workspace) {
    using enum ReadingScope;
    int order = 610;
    const auto add = [&](const char* id, const QString& text, const QKeySequence& keys,
                         bool (*suits)(const Node&), std::function<void(DocumentSession&)> run) {
        workspace.addAction({.id = id,
                             .text = text,
                             .menu = ActionSpec::Menu::Edit,
                             .order = order++,
                             .shortcut = keys,
                             .scope = ActionSpec::Scope::Tree,
                             .inContextMenu = true,
                             .runOn = std::move(run),
                             .enabledWhen = [suits](const DocumentSession& session) {
                                 const Node node = rereadableNode(session);
                                 return node && (!suits || suits(node));
                             }});
    };
    add("edit.readAs", QObject::tr("Read As…"), Qt::ALT | Qt::Key_R, nullptr,
        [&workspace](DocumentSession& session) { pickReading(workspace, session, EveryOccurrence); });
    add(
        "edit.readOneAs", QObject::tr("Read Only This Value As…"), {},
        [](const Node& node) { return node.path() != node.fieldPath(); },
        [&workspace](DocumentSession& session) { pickReading(workspace, session, ThisValue); });
    add("edit.decodeAs", QObject::tr("Decode as Type…"), {}, holdsBytes,
        [&workspace](DocumentSession& session) { decodeAsType(workspace, session, EveryOccurrence); });
    add("edit.forgetReading", QObject::tr("Forget the Chosen Reading"), {}, hasChosenReading,
        [](DocumentSession& session) { chooseReading(session, std::nullopt, ThisValue); });
}

} // namespace pg
