#include "proto/document/edit/clipping.h"

#include "proto/document/convert/transcode.h"
#include "proto/document/edit/changes.h"
#include "proto/schema/literal.h"

#include <QDataStream>
#include <QIODevice>

namespace pg {
namespace {

/// One copied value, which stands alone: a message's own bytes, or a scalar.
struct Clip {
    QByteArray field;    ///< The name that it had; empty for a root or a record.
    QByteArray typeName; ///< Of a message, in full; empty with no schema.
    bool isElement = false;
    bool isMessage = false;
    Syntax syntax = Syntax::Wire;
    Value value; ///< A message's bytes are in `value.bytes`.
    std::optional<Value> key;
};

constexpr quint32 clippingVersion = 1;

void write(QDataStream& stream, const Value& value) {
    stream << static_cast<quint8>(value.type) << static_cast<quint64>(value.bits)
           << QByteArray::fromStdString(value.bytes);
}

Value readValueFrom(QDataStream& stream) {
    quint8 type = 0;
    quint64 bits = 0;
    QByteArray bytes;
    stream >> type >> bits >> bytes;
    return {static_cast<ValueType>(std::min(type, static_cast<quint8>(ValueType::Sint64))), bits,
            bytes.toStdString()};
}

Status writeClip(QDataStream& stream, const Node& node) {
    const bool isMessage = node.kind() == Node::Kind::Message;
    const Result<Value> value = isMessage ? Value::ofBytes(node.bytes().toString()) : node.value();
    if (!value)
        return placedAt(
            node, node.kind() == Node::Kind::Damage
                      ? Error::refused(QObject::tr("Damaged bytes can be copied only as hex or base64."))
                      : value.error());
    const MessageType* type = isMessage ? node.messageType() : nullptr;
    stream << QByteArray::fromStdString(node.name())
           << QByteArray::fromStdString(type ? type->fullName() : "") << node.isElement() << isMessage
           << (node.body().syntax == Syntax::Text) << node.key().has_value();
    write(stream, *value);
    write(stream, node.key().value_or(Value()));
    return {};
}

std::vector<Clip> readClips(const std::string& exact) {
    QDataStream stream(QByteArray::fromStdString(exact));
    stream.setVersion(QDataStream::Qt_6_0);
    quint32 version = 0;
    stream >> version;
    std::vector<Clip> clips;
    while (version == clippingVersion && !stream.atEnd() && stream.status() == QDataStream::Ok) {
        Clip& clip = clips.emplace_back();
        bool isText = false;
        bool hasKey = false;
        stream >> clip.field >> clip.typeName >> clip.isElement >> clip.isMessage >> isText >> hasKey;
        clip.syntax = isText ? Syntax::Text : Syntax::Wire;
        clip.value = readValueFrom(stream);
        if (Value key = readValueFrom(stream); hasKey)
            clip.key = std::move(key);
    }
    return stream.status() == QDataStream::Ok ? clips : std::vector<Clip>();
}

/// A node in text format as its parent would show it, so that several can be pasted as that parent's fields.
std::string textAsField(const Node& node) {
    if (node.hasElements() && node.kind() != Node::Kind::Scalar)
        return textForReading(node);
    const Node unit = node.entry() ? node.entry() : node;
    const std::string name = unit.field() ? unit.field()->textName : unit.name();
    if (unit.kind() == Node::Kind::Message)
        return name.empty() ? textForReading(unit) + '\n'
                            : name + ' ' + plainBlock(toPlainText(textForReading(unit)), "  ") + '\n';
    const Result<Value> value = unit.value();
    return (name.empty() ? "" : name + ": ") + (value ? formatLiteral(unit.valueType(), *value) : "") + '\n';
}

std::string textOf(std::span<const Node> nodes) {
    if (nodes.size() == 1 && nodes.front().kind() == Node::Kind::Scalar) {
        const Result<Value> value = nodes.front().value();
        if (value)
            return isStringOrBytes(value->type) && isValidUtf8(value->bytes) &&
                           value->bytes.find('\0') == std::string::npos
                       ? value->bytes
                       : formatValue(nodes.front().valueType(), *value);
    }
    if (nodes.size() == 1)
        return textForReading(nodes.front());
    std::string text;
    for (const Node& node : nodes)
        text += textAsField(node);
    return text;
}

class Paster {
public:
    Paster(Edit& edit, const Node& target) : m_edit(edit), m_target(target) {}

    Status pasteClips(const std::vector<Clip>& clips) {
        const Clip& first = clips.front();
        const bool areAllOfItsType =
            std::ranges::all_of(clips, [&](const Clip& clip) { return fits(m_target, clip); });
        if (areAllOfItsType && isCollection(m_target))
            return addAll(m_target, m_target.count(), clips);
        // A scalar over an element replaces it, unless it was itself copied as an element.
        const bool joinsNeighbours =
            m_target.isElement() &&
            (first.isElement || clips.size() > 1 || (first.isMessage && !m_target.key())) &&
            first.key.has_value() == m_target.key().has_value();
        if (areAllOfItsType && joinsNeighbours)
            return addAll(m_target.parent(), m_target.index() + 1, clips);
        const bool isSubfield = m_target.messageType() &&
                                m_target.messageType()->byName(first.field.toStdString()) && first.isElement;
        if (areAllOfItsType && clips.size() == 1 && !isSubfield)
            return put(m_target, first);
        for (const Clip& clip : clips)
            PG_TRY(putAsField(clip));
        return {};
    }

    /// Text from another program: a value, a message's fields, or fields of the message around the target.
    Status pasteText(const std::string& text) {
        if (m_target.kind() == Node::Kind::Scalar)
            return m_edit.setFromText(m_target, text);
        if (m_target.kind() == Node::Kind::Message)
            return pasteFields(m_target, text);
        const Node element = m_target.newElement(m_target.count());
        if (element && Edit(m_target).setFromText(element, text) &&
            !(m_target.field() &&
              text.starts_with(m_target.field()->textName + (element.hasFields() ? " {" : ":"))))
            return m_edit.setFromText(element, text);
        return m_target.parent() ? pasteFields(m_target.parent(), text) : m_edit.setFromText(element, text);
    }

private:
    static bool isCollection(const Node& node) {
        return node.kind() == Node::Kind::List || node.kind() == Node::Kind::Map;
    }

    static bool fits(const Node& node, const Clip& clip) {
        if (node.kind() == Node::Kind::Map)
            return clip.key && fits(node.find(*clip.key), clip);
        if (node.kind() == Node::Kind::List)
            return fits(node.newElement(node.count()), clip);
        if (!clip.isMessage)
            return node.kind() == Node::Kind::Scalar;
        if (const MessageType* type = node.messageType())
            return type->fullName() == clip.typeName.toStdString();
        return node.hasFields() && (clip.field.isEmpty() || node.name() == clip.field.toStdString());
    }

    Status put(const Node& node, const Clip& clip) {
        if (!clip.isMessage) {
            const bool isSameKind =
                clip.value.type == node.valueType().type || !node.field() ||
                (isStringOrBytes(clip.value.type) && isStringOrBytes(node.valueType().type));
            return isSameKind && (clip.value.type != ValueType::Token || node.syntax() == Syntax::Text)
                       ? m_edit.set(node, clip.value)
                       : m_edit.setFromText(node,
                                            isNumeric(clip.value.type)
                                                ? formatValue(FieldType::plain(clip.value.type), clip.value)
                                                : clip.value.bytes);
        }
        const SchemaSetPtr& schemas = node.interpretation()->schemas;
        auto interpretation = std::make_shared<Interpretation>(
            Interpretation{schemas, schemas->find(clip.typeName.toStdString())});
        return m_edit.assign(
            node, Node::root(Snapshot(Rope(clip.value.bytes), clip.syntax), std::move(interpretation)));
    }

    /// A key that is taken keeps its value, and the pasted one gets a key beside it.
    Status add(const Node& collection, Count index, const Clip& clip) {
        if (collection.kind() == Node::Kind::List)
            return put(collection.newElement(index), clip);
        if (!clip.key ||
            isStringOrBytes(clip.key->type) != isStringOrBytes(collection.field()->message->keyField().type))
            return placedAt(
                collection,
                Error::invalid(QObject::tr(
                    "What was copied has no key that fits this map. Add a key, then paste over its value.")));
        const Result<Node> entry = m_edit.newEntry(collection, *clip.key);
        PG_TRY(entry);
        return put(*entry, clip);
    }

    Status addAll(const Node& collection, Count index, const std::vector<Clip>& clips) {
        for (const Clip& clip : clips)
            PG_TRY(add(collection, index, clip));
        return {};
    }

    Status putAsField(const Clip& clip) {
        const std::string name = clip.field.toStdString();
        Node beside = m_target.parent();
        while (beside && !beside.hasFields())
            beside = beside.parent();
        for (const Node& message : {m_target, beside}) {
            const Node field = message.child(name);
            if (field && isCollection(field))
                return add(field, field.count(), clip);
            if (field)
                return put(field.isUnknown() ? field.newOccurrence() : field, clip);
            if (message.hasFields() && (!message.messageType() || !isIdentifier(name)) &&
                message.newField(name))
                return put(message.newField(name).newOccurrence(), clip);
        }
        const QString what = QString::fromUtf8(clip.typeName.isEmpty() ? clip.field : clip.typeName);
        return placedAt(
            m_target,
            Error::invalid(
                QObject::tr(
                    "What was copied (%1) does not fit here. Select a field, a list or a map of its type.")
                    .arg(what)));
    }

    Status pasteFields(const Node& message, const std::string& text) {
        // Trying it as the whole content gives the reason, with its line, if the text does not fit.
        PG_TRY(Edit(message).setFromText(message, text));
        auto interpretation = std::make_shared<Interpretation>(
            Interpretation{message.interpretation()->schemas, message.messageType()});
        const Node typed = Node::root(Snapshot(Rope(std::string(withoutBraces(text))), Syntax::Text),
                                      std::move(interpretation));
        const Result<Clipping> fields = copyNodes(typed.children());
        PG_TRY(fields);
        Paster inner(m_edit, message);
        for (const Clip& clip : readClips(fields->exact))
            PG_TRY(inner.putAsField(clip));
        return {};
    }

    Edit& m_edit;
    const Node& m_target;
};

} // namespace

Result<Clipping> copyNodes(std::span<const Node> nodes, Progress& progress) {
    constexpr Offset mostBytes = 256 << 20;
    Offset total = 0;
    for (const Node& node : nodes)
        total += node.size();
    if (total > mostBytes)
        return Error{
            Error::Kind::Limit,
            QObject::tr("The clipboard takes at most 256 MB. Save the selection to a file instead.")};

    QByteArray exact;
    QDataStream stream(&exact, QIODevice::WriteOnly);
    stream.setVersion(QDataStream::Qt_6_0);
    stream << clippingVersion;
    Status status;
    const auto copy = [&](const Node& node) {
        status = progress.isCancelled() ? Error::cancelled() : writeClip(stream, node);
        return status.ok();
    };
    for (const Node& node : nodes) {
        if (node.kind() == Node::Kind::List || node.kind() == Node::Kind::Map)
            node.forEach([&](const Node& element) { return element.isOverridden() || copy(element); });
        else
            copy(node);
        PG_TRY(status);
    }
    return Clipping{textOf(nodes), exact.toStdString()};
}

Status paste(Edit& edit, const Node& target, const Clipping& clipping) {
    const std::vector<Clip> clips = readClips(clipping.exact);
    if (clips.empty() && clipping.text.empty())
        return Error::invalid(QObject::tr("The clipboard is empty."));
    Paster paster(edit, target);
    return clips.empty() ? paster.pasteText(clipping.text) : paster.pasteClips(clips);
}

} // namespace pg
