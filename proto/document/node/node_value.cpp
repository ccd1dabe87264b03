#include "proto/document/node/guess.h"
#include "proto/document/node/node_data.h"

namespace pg {

const FieldType& Node::valueType() const {
    return field() && field()->type != ValueType::Bytes ? *field() : *m_data->shape().valueType;
}

Result<Value> Node::value(Offset most) const {
    if (kind() != Kind::Scalar)
        return Error::invalid(QObject::tr("This is not a single value."));
    if (!m_data->isPresent)
        return valueType().defaultValue();
    if (m_data->item.form == Form::Record && m_data->shape().decoded)
        return Value{valueType().type, 0, bytes().span().prefix(most).toString()};
    return readValue(m_data->item, valueType(), most);
}

Rope Node::bytes() const {
    const Item& item = m_data->item;
    if (!m_data->isPresent || m_data->role == NodeData::Role::Group)
        return kind() == Kind::Scalar ? Rope(string()) : Rope();
    if (item.form == Form::String || item.form == Form::TypeUrl)
        return Rope(string());
    if (const auto& decoded = m_data->shape().decoded)
        return decoded->bytes();
    if (!item.hasParts)
        return item.value.toRope();
    std::vector<Splice> parts;
    for (const Span& part : m_data->shape().parts)
        parts.push_back({{}, syntax() == Syntax::Text && !parts.empty() ? "\n" : "", part.toRope()});
    return Rope().spliced(parts);
}

std::string_view Node::viewBytes(std::string& scratch) const {
    const Item& item = m_data->item;
    if (item.form == Form::String || item.form == Form::TypeUrl)
        return scratch = string();
    if (!m_data->isPresent || m_data->role == NodeData::Role::Group || item.hasParts)
        return scratch = bytes().toString();
    const std::optional<Snapshot>& decoded = m_data->shape().decoded;
    return (decoded ? decoded->bytes().span() : item.value).view(scratch);
}

Offset Node::approximateLength() const {
    constexpr Offset longLiteral = 1 << 16;
    const Item& item = m_data->item;
    const bool isPlain =
        item.form == Form::Bytes || item.form == Form::Block || (item.form == Form::Record && item.bits == 0);
    const bool isAsWritten =
        item.form == Form::String ? item.value.size() > longLiteral : isPlain && !item.hasParts;
    return m_data->isPresent && isAsWritten ? item.value.size() : bytes().size();
}

std::int64_t Node::integer() const {
    if (!m_data || kind() != Kind::Scalar)
        return 0;
    const Result<Value> read = value(0);
    return read ? read->integer() : 0;
}

std::string Node::string() const {
    if (!m_data || kind() != Kind::Scalar)
        return {};
    Result<Value> read = value();
    return read ? std::move(read->bytes) : std::string();
}

std::optional<Reading> Node::reading() const {
    const Form form = m_data->item.form;
    const bool isOpenToReadings = field() ? field()->type == ValueType::Bytes
                                          : isUnknown() || (form == Form::Record && !interpretation()->type);
    if (!isOpenToReadings || m_data->role == NodeData::Role::Group || form == Form::Block ||
        form == Form::Group || form == Form::Token)
        return std::nullopt;
    if (hasFields())
        return Reading{ValueType::Message, false, messageType() ? messageType()->fullName() : std::string()};
    const FieldType* element = m_data->shape().elementType;
    return Reading{element ? element->type : valueType().type, element != nullptr};
}

std::vector<Reading> Node::readings() const {
    const std::optional<Reading> current = reading();
    if (!current)
        return {};
    Field content = m_data->item;
    const Rope payload = readingFits({ValueType::Bytes}, content.form) ? bytes() : Rope();
    content.value = payload.span();
    std::vector<Reading> all = possibleReadings(content);
    if (std::ranges::find(all, *current) == all.end())
        all.push_back(*current);
    return all;
}

} // namespace pg
