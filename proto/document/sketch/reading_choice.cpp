#include "proto/document/sketch/reading_choice.h"

#include "proto/document/path/path.h"
#include "proto/document/summary.h"

namespace pg {

QString nameOf(const Reading& reading) {
    const QString type = QString::fromStdString(
        reading.messageType.empty() ? std::string(nameOf(reading.type)) : reading.messageType);
    return reading.isPacked ? QObject::tr("packed %1").arg(type) : type;
}

InterpretationPtr withReading(const Node& node, const std::optional<Reading>& reading, ReadingScope scope) {
    auto chosen = std::make_shared<Interpretation>(*node.interpretation());
    const std::string fieldPath = node.fieldPath();
    chosen->readings.erase(node.path());
    if (scope == ReadingScope::EveryOccurrence || !reading)
        std::erase_if(chosen->readings, [&](const auto& choice) {
            const Result<Node> other = nodeAt(node.rootNode(), choice.first);
            return choice.first == fieldPath ||
                   (scope == ReadingScope::EveryOccurrence && other && other->fieldPath() == fieldPath);
        });
    if (reading)
        chosen->readings[scope == ReadingScope::ThisValue ? node.path() : fieldPath] = *reading;
    return chosen;
}

bool hasChosenReading(const Node& node) {
    const auto& readings = node.interpretation()->readings;
    return !readings.empty() && (readings.contains(node.path()) || readings.contains(node.fieldPath()));
}

QString previewReading(const Node& node, const Reading& reading) {
    const Node root =
        Node::root(node.snapshot(), withReading(node, reading, ReadingScope::ThisValue), Effort::Glance);
    const Result<Node> reread = nodeAt(root, node.path());
    return reread ? summarize(*reread) : QString();
}

bool holdsBytes(const Node& node) {
    const std::optional<Reading> reading = node.reading();
    return reading && (reading->isPacked || !isNumeric(reading->type));
}

ValueType withOtherSign(ValueType type) {
    using enum ValueType;
    switch (wireFormOf(type)) {
    case Form::Fixed32: return isSigned(type) ? Fixed32 : Sfixed32;
    case Form::Fixed64: return isSigned(type) ? Fixed64 : Sfixed64;
    default: return isSigned(type) ? Uint64 : Int64;
    }
}

} // namespace pg
