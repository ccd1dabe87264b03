#include "proto/document/convert/json_screening.h"

#include "proto/document/convert/transcode.h"
#include "proto/document/scan/item_reader.h"
#include "proto/schema/compat.h"
#include "proto/syntax/wire_writer.h"

#include <QStringList>

namespace pg {
namespace {

/// Nothing for bytes that can stay as they are.
using Mended = std::optional<std::string>;

std::string_view contiguous(const Span& span) {
    return {span.data, static_cast<std::size_t>(span.size())};
}

class JsonScreen {
public:
    explicit JsonScreen(const JsonCodec& codec) : m_codec(codec) {}

    JsonLosses takeLosses() { return std::move(m_losses); }

    Mended message(std::string_view wire, const MessageType& type, int depth) {
        if (type.isAny())
            return any(wire, type, depth);
        const Span span{nullptr, 0, std::ssize(wire), wire.data()};
        WireItemReader reader(span, {.span = span, .type = &type});
        Mended mended;
        Offset copied = 0;
        for (Item item; reader.next(item);) {
            const Mended replacement = item.type ? occurrence(item, depth) : std::nullopt;
            if (!replacement || item.isInRun())
                continue;
            (mended ? *mended : mended.emplace())
                .append(wire.substr(copied, item.begin - copied))
                .append(*replacement);
            copied = item.end;
        }
        if (mended)
            mended->append(wire.substr(copied));
        return mended;
    }

private:
    Mended occurrence(const Item& item, int depth) {
        const FieldType& field = *item.type;
        if (!jsonHoldsGroupsAndExtensions &&
            (field.type == ValueType::Group || field.descriptor->is_extension())) {
            m_losses.add(JsonLosses::Unsupported, field);
            return std::string();
        }
        if (isFloating(field.type) && hasNanPayload(field.type, item.bits))
            m_losses.add(JsonLosses::NanPayload, field);
        const Mended payload = field.message ? message(contiguous(item.value), *field.message, depth + 1)
                               : field.type == ValueType::String ? text(contiguous(item.value), field)
                                                                 : std::nullopt;
        if (!payload)
            return std::nullopt;
        std::string whole;
        appendWireField(whole, field.number, field.form, *payload);
        return whole;
    }

    Mended text(std::string_view bytes, const FieldType& field) {
        if (isValidUtf8(bytes))
            return std::nullopt;
        m_losses.add(JsonLosses::BadUtf8, field);
        return QString::fromUtf8(bytes.data(), std::ssize(bytes)).toStdString();
    }

    /// JSON spells an Any's payload out, so that needs the same care as the rest of the message.
    Mended any(std::string_view wire, const MessageType& type, int depth) {
        if (wire.empty())
            return std::nullopt;
        const Node node = rootOf(std::string(wire), type);
        const FieldType& valueField = *type.byNumber(2);
        const std::string url = node.child(*type.byNumber(1)).string();
        const MessageType* held =
            url.find('/') == std::string::npos ? nullptr : type.schemas().findByUrl(url);
        if (!held || !m_codec.knows(*held) || !isValidUtf8(url) || depth > maxDepth) {
            m_losses.add(JsonLosses::UnknownAny, valueField);
            return std::string();
        }
        std::string payload;
        const Result<Losses> lost =
            writeWire(rootOf(node.child(valueField).bytes().toString(), *held), payload);
        if (!lost || !lost->empty())
            m_losses.add(JsonLosses::InsideAny, valueField);
        std::string whole;
        appendWireField(whole, 1, Form::Bytes, url);
        appendWireField(whole, 2, Form::Bytes, message(payload, *held, depth + 1).value_or(payload));
        return whole;
    }

    static Node rootOf(std::string wire, const MessageType& type) {
        const Interpretation interpretation{type.schemas().shared_from_this(), &type};
        return Node::root(Snapshot(Rope(std::move(wire))), std::make_shared<Interpretation>(interpretation));
    }

    const JsonCodec& m_codec;
    JsonLosses m_losses;
};

QString describeJsonLoss(JsonLosses::Kind kind, const JsonLosses::Tally& tally) {
    const QString field = QString::fromStdString(std::string(tally.first->descriptor->full_name()));
    const auto inField = [&](const QString& what) {
        return QObject::tr("%1 (%2, the first in %3)").arg(what, QString::number(tally.count), field);
    };
    switch (kind) {
    case JsonLosses::NanPayload: return inField(QObject::tr("the sign or payload of a NaN"));
    case JsonLosses::BadUtf8: return inField(QObject::tr("strings that are not valid UTF-8"));
    case JsonLosses::UnknownAny:
        return QObject::tr("an Any whose type is in no loaded schema (%1)").arg(tally.count);
    case JsonLosses::InsideAny:
        return QObject::tr("unknown fields or damage inside an Any (%1)").arg(tally.count);
    case JsonLosses::Unsupported: break;
    }
    return inField(QObject::tr("groups and extensions with this build's libprotobuf"));
}

} // namespace

void JsonLosses::add(Kind kind, const FieldType& field, Count count) {
    tallies.try_emplace(kind, Tally{0, &field}).first->second.count += count;
}

void JsonLosses::add(const JsonLosses& later) {
    for (const auto& [kind, tally] : later.tallies)
        add(kind, *tally.first, tally.count);
}

QString JsonLosses::describe() const {
    QStringList parts;
    for (const auto& [kind, tally] : tallies)
        parts << describeJsonLoss(kind, tally);
    return QObject::tr("JSON cannot hold %1.").arg(parts.join(QStringLiteral("; ")));
}

JsonLosses screenForJson(std::string& wire, const JsonCodec& codec) {
    JsonScreen screen(codec);
    if (Mended mended = screen.message(wire, codec.type(), 0))
        wire = std::move(*mended);
    return screen.takeLosses();
}

} // namespace pg
