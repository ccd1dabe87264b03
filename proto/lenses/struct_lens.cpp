#include "proto/document/lens.h"
#include "proto/document/lens/natural_text.h"
#include "proto/document/summary.h"
#include "proto/lenses/support/nodes.h"

#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>

#include <QJsonArray>
#include <QJsonDocument>

#include <cmath>

namespace pg {
namespace {

/// Writes a Struct, a Value or a ListValue as JSON, in the order of the file, up to a length.
class StructWriter {
public:
    explicit StructWriter(std::size_t most) : m_most(most) {}

    /// False when it stopped short, or met something that JSON cannot say.
    bool write(const Node& message) {
        const Node list = wrappedList(message);
        if (m_text.size() > m_most)
            return false;
        return list ? writeElements(list) : writeMember(activeMember(message));
    }

    const std::string& text() const { return m_text; }

private:
    bool writeElements(const Node& list) {
        const bool isMap = list.kind() == Node::Kind::Map;
        const char* separator = "";
        m_text += isMap ? '{' : '[';
        const bool isWhole = list.forEach([&](const Node& element) {
            if (element.isOverridden())
                return true;
            m_text += std::exchange(separator, ", ");
            if (isMap && !writeString(keyOf(element)))
                return false;
            m_text += isMap ? ": " : "";
            return write(element);
        });
        if (!isWhole || list.isProvisional())
            return false;
        m_text += isMap ? '}' : ']';
        return true;
    }

    bool writeMember(const Node& member) {
        if (!member || member.hasFields())
            return member && write(member);
        const Result<Value> value = member.value(static_cast<Offset>(m_most) + 1);
        if (!value || (isFloating(value->type) && !std::isfinite(value->approximate())))
            return false;
        if (value->type == ValueType::String)
            return writeString(value->bytes);
        m_text += value->type == ValueType::Enum ? "null" : shortText(member).toStdString();
        return true;
    }

    bool writeString(const std::string& text) {
        const QByteArray array =
            QJsonDocument(QJsonArray{QString::fromStdString(text)}).toJson(QJsonDocument::Compact);
        m_text += array.sliced(1, array.size() - 2).toStdString();
        return text.size() <= m_most && isValidUtf8(text);
    }

    std::size_t m_most;
    std::string m_text;
};

Status storeValue(Edit& edit, const Node& message, const pb::Value& value);

Status storeStruct(Edit& edit, const Node& message, const pb::Struct& object) {
    const Node fields = message.child("fields");
    for (const Node& old : elementsOf(fields))
        if (!object.fields().contains(keyOf(old)))
            PG_TRY(edit.remove(old));
    std::map<std::string, const pb::Value*> sorted;
    for (const auto& entry : object.fields())
        sorted[entry.first] = &entry.second;
    for (const auto& [key, value] : sorted)
        PG_TRY(storeValue(edit, valueAt(fields, key), *value));
    return message.isPresent() || !sorted.empty() ? Status() : edit.create(message);
}

Status storeList(Edit& edit, const Node& message, const pb::ListValue& list) {
    const Node values = message.child("values");
    const Count count = values.count();
    for (Count i = list.values_size(); i < count; ++i)
        PG_TRY(edit.remove(values.at(i)));
    for (int i = 0; i < list.values_size(); ++i)
        PG_TRY(storeValue(edit, i < count ? values.at(i) : values.newElement(count), list.values(i)));
    return message.isPresent() || list.values_size() > 0 ? Status() : edit.create(message);
}

/// Touches only what differs, so that the rest keeps its order, its bytes and its comments.
Status storeValue(Edit& edit, const Node& message, const pb::Value& value) {
    const Node member = message.child(std::to_string(value.kind_case()));
    if (!member || !member.field())
        return Error::invalid(QObject::tr("This schema's Struct has other fields than the standard one."));
    if (value.has_struct_value())
        return storeStruct(edit, member, value.struct_value());
    if (value.has_list_value())
        return storeList(edit, member, value.list_value());
    const Value scalar = value.has_string_value() ? Value::ofString(value.string_value())
                         : value.has_number_value()
                             ? Value::ofDouble(value.number_value())
                             : Value::ofInteger(member.field()->type, value.bool_value() ? 1 : 0);
    const Result<Value> old = member.value();
    return member.isPresent() && old && *old == scalar ? Status() : edit.set(member, scalar);
}

/// Struct, Value and ListValue read and edit as the JSON that they stand for.
class StructLens final : public Lens, public NaturalTextLens {
public:
    std::vector<std::string> subjects() const override {
        return {"google.protobuf.Struct", "google.protobuf.Value", "google.protobuf.ListValue"};
    }

    std::optional<QString> summary(const Node& node) const override {
        constexpr std::size_t line = 160;
        StructWriter writer(line);
        if (writer.write(node))
            return QString::fromStdString(writer.text());
        return writer.text().size() > line ? std::optional(QString::fromStdString(writer.text()) + u'…')
                                           : std::nullopt;
    }

    std::optional<std::string> naturalText(const Node& message) const override {
        constexpr std::size_t longest = 1 << 15;
        StructWriter writer(longest);
        return writer.write(message) ? std::optional(writer.text()) : std::nullopt;
    }

    Status setFromNaturalText(Edit& edit, const Node& message, std::string_view text) const override {
        pb::Value value;
        if (!pb::util::JsonStringToMessage(std::string(text), &value).ok())
            return Error::invalid(
                QObject::tr("This is not valid JSON. Strings and keys take double quotes."));
        const std::string type = message.messageType()->name();
        if (type == "Value")
            return storeValue(edit, message, value);
        if (type == "Struct" && value.has_struct_value())
            return storeStruct(edit, message, value.struct_value());
        if (type == "ListValue" && value.has_list_value())
            return storeList(edit, message, value.list_value());
        return Error::invalid(type == "Struct" ? QObject::tr("A Struct takes a JSON object.")
                                               : QObject::tr("A ListValue takes a JSON array."));
    }
};

} // namespace

std::shared_ptr<const Lens> makeStructLens() {
    return std::make_shared<const StructLens>();
}

} // namespace pg
