#include "proto/document/summary.h"

#include "proto/document/lens.h"
#include "proto/document/node/node_data.h"
#include "proto/document/scan/wrappers.h"
#include "proto/schema/literal.h"

#include <QLocale>
#include <QStringList>

namespace pg {
namespace {

constexpr qsizetype longEnough = 120;
constexpr int deepEnough = 3;

QString describe(const Node& node, int depth);

QString ellipsis() {
    return QStringLiteral("…");
}

QString describeBytes(const Node& node, const Value& start) {
    const Offset length = node.approximateLength();
    const auto isPrintable = [](unsigned char c) { return c >= 0x20 || c == '\n' || c == '\t' || c == '\r'; };
    const bool isWhole = std::ssize(start.bytes) >= length;
    std::string_view text = start.bytes;
    for (int i = 0; i < 3 && !isWhole && !text.empty() && !isValidUtf8(text); ++i)
        text.remove_suffix(1);
    if (start.type != ValueType::Bytes || (isValidUtf8(text) && std::ranges::all_of(text, isPrintable))) {
        QString line = QString::fromUtf8(text.data(), std::ssize(text));
        // Backslashes stay single, as in a Windows path; only what cannot be seen is spelt out.
        if (!isValidUtf8(text) || !std::ranges::all_of(text, [](unsigned char c) { return c >= 0x20; }))
            line = QString::fromStdString(formatValue(node.valueType(), Value::ofString(std::string(text))));
        return isWhole ? line : line + ellipsis();
    }
    constexpr Offset shownBytes = 16;
    const QString hex =
        QString::fromLatin1(QByteArray::fromStdString(start.bytes.substr(0, shownBytes)).toHex(' '));
    return length <= shownBytes ? hex : QObject::tr("%1… (%L2 bytes)").arg(hex).arg(length);
}

QString describeScalar(const Node& node, int depth) {
    const Result<Value> value = node.value(2 * longEnough);
    if (!value) {
        const Range written = node.valueRange();
        return QString::fromStdString(node.snapshot()
                                          .bytes()
                                          .span()
                                          .sub(written.begin, written.end)
                                          .prefix(longEnough)
                                          .toString())
            .simplified();
    }
    if (!isStringOrBytes(value->type))
        return QString::fromStdString(formatValue(node.valueType(), *value));
    const QString text = describeBytes(node, *value);
    return depth > 0 || text.isEmpty() ? '"' + text + '"' : text;
}

QString labelOf(const Node& node) {
    const std::optional<Value> key = node.key();
    return QString::fromStdString(key ? formatValue(FieldType::plain(key->type), *key) : node.name());
}

/// Collects parts until a line is full.
class Line {
public:
    bool add(const QString& part) {
        const bool hasRoom = m_text.size() < longEnough;
        m_text += (m_text.isEmpty() ? QString() : QStringLiteral(", ")) + (hasRoom ? part : ellipsis());
        return hasRoom;
    }
    const QString& text() const { return m_text; }

private:
    QString m_text;
};

QString describeElements(const Node& list, int depth) {
    const bool isMap = list.kind() == Node::Kind::Map;
    const Node first = list.at(0);
    if (!isMap && first && first.hasFields() && (depth > 0 || list.count() > 1) && !list.isGuess()) {
        const QString count = QLocale().toString(list.count()) + (list.isProvisional() ? "+" : "");
        if (list.count() > 1 || depth >= deepEnough)
            return QStringLiteral("%1 × %2").arg(count, QString::fromStdString(list.typeName()));
    }
    Line line;
    list.forEach(
        [&](const Node& element) {
            if (element.isOverridden())
                return true;
            if (!isMap)
                return line.add(describe(element, depth + 1));
            return line.add(element.hasFields() ? labelOf(element)
                                                : labelOf(element) + ": " + describe(element, depth + 1));
        },
        0, longEnough);
    return isMap ? '{' + line.text() + '}' : '[' + line.text() + ']';
}

QString describeFields(const Node& message, int depth) {
    if (const Node list = wrappedList(message))
        return describe(list, depth);
    const Node member = activeMember(message);
    if (depth >= deepEnough && !member)
        return QStringLiteral("{…}");
    Line line;
    for (const Node& child : message.children()) {
        if (!child.isOverridden() && child.kind() != Node::Kind::Damage &&
            !line.add(labelOf(child) + ": " + describe(child, depth + 1)))
            break;
    }
    return depth > 0 || line.text().isEmpty() ? '{' + line.text() + '}' : line.text();
}

QString describe(const Node& node, int depth) {
    if (depth > 2 * deepEnough)
        return ellipsis();
    if (const auto& lenses = node.interpretation()->lenses; lenses && node.isPresent()) {
        for (const Lens* lens : lenses->about(node)) {
            if (std::optional<QString> summary = lens->summary(node))
                return *summary;
        }
    }
    if (node.kind() == Node::Kind::Damage)
        return describe(node.flaw());
    if (node.hasElements())
        return describeElements(node, depth);
    if (node.hasFields())
        return describeFields(node, depth);
    return node.kind() == Node::Kind::Scalar ? describeScalar(node, depth) : QStringLiteral("{…}");
}

} // namespace

QString summarize(const Node& node) {
    const QString summary = describe(node, 0);
    return summary.size() > 3 * longEnough ? summary.left(3 * longEnough) + ellipsis() : summary;
}

Node activeMember(const Node& node) {
    const MessageType* type = node.messageType();
    const FieldType* member = type && isOnlyOneof(*type) ? wrappedField(node.data().level()) : nullptr;
    return member ? node.child(*member) : Node();
}

Node wrappedList(const Node& node) {
    const MessageType* type = node.messageType();
    const FieldType* list = type && isOnlyList(*type) ? wrappedField(node.data().level()) : nullptr;
    return list ? node.child(*list) : Node();
}

} // namespace pg
