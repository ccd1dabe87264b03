#include "proto/lenses/support/list_storage.h"

#include "proto/document/lens/byte_storage.h"
#include "proto/lenses/support/fields.h"

namespace pg {
namespace {

bool canHoldElements(const FieldType& list, const ElementType& type) {
    if (isFloating(list.type))
        return type.part().name == (list.type == ValueType::Float ? "float32" : "float64");
    return !list.message && isStringOrBytes(list.type) == type.isString();
}

class ListStorage final : public TensorStorage {
public:
    ListStorage(Node message, const FieldType& field, const ElementType& type, bool sharesNumbers)
        : m_message(std::move(message)), m_fields(Fields::ofTensor(m_message)), m_field(field), m_type(type),
          m_parts(type.kind == ElementType::Kind::Complex ? 2 : 1), m_part(type.part()),
          m_sharing(sharesNumbers && !type.isString() && type.bits < 8 ? 8 / type.bits : 1) {}

    Status checkLiterals() const {
        Status status;
        if (m_message.body().syntax == Syntax::Text) {
            m_fields.level().forEachElement({&m_field}, 0, [&](const Item& item) {
                if (const Result<Value> value = readValue(item, m_field); !value)
                    status = value.error();
                return status.ok();
            });
        }
        return status;
    }

    Count size() const override { return m_fields.count(m_field.name) * m_sharing / m_parts; }

    void read(Count from, Count count, std::string& out) const override {
        Count at = from * m_parts;
        const Count end = (from + count) * m_parts;
        if (const std::optional<FloatRun>& run = m_fields.floatRun(); run && run->field == &m_field) {
            const Offset first = run->numbers.begin;
            return run->numbers.sub(first + at * run->width(), first + end * run->width())
                .forEachStretch([&](std::string_view part) { out += part; });
        }
        m_fields.level().forEachElement({&m_field}, at / m_sharing, [&](const Item& item) {
            do
                out += partIn(item, at++);
            while (at % m_sharing != 0 && at < end);
            return at < end;
        });
    }

    Status write(Edit& edit, Count index, std::string_view element) const override {
        if (m_sharing == 1)
            return writeTail(edit, index, std::span(&element, 1));
        const Node number = m_message.child(m_field).at(index / m_sharing);
        const char byte =
            packElement(static_cast<char>(number.integer()), m_type.bits, index, element.front());
        return edit.set(number, Value::ofInteger(m_field.type, static_cast<unsigned char>(byte)));
    }

    Status writeTail(Edit& edit, Count from, std::span<const std::string_view> elements) const override {
        const Node list = m_message.child(m_field);
        const Count stored = list.count();
        Count at = from * m_parts;
        for (const std::string_view element : elements) {
            for (std::size_t part = 0; part < m_parts; ++part, ++at) {
                const std::string_view bytes =
                    element.substr(part * m_part.width(), element.size() / m_parts);
                PG_TRY(edit.set(at < stored ? list.at(at) : list.newElement(stored), valueOf(bytes)));
            }
        }
        return {};
    }

private:
    std::string partIn(const Item& item, Count index) const {
        if (m_type.isString())
            return stringOf(item);
        const std::int64_t number = integerOf(item);
        if (m_sharing > 1)
            return {unpackElement(static_cast<char>(number), m_type.bits, index)};
        return m_part.fromBits(m_type.kind == ElementType::Kind::Bool && number != 0 ? 1 : number);
    }

    Value valueOf(std::string_view part) const {
        return m_type.isString() ? Value{m_field.type, 0, std::string(part)}
                                 : Value{m_field.type, m_part.toBits(part), {}};
    }

    Node m_message;
    Fields m_fields;
    const FieldType& m_field;
    const ElementType& m_type;
    std::uint8_t m_parts;
    const ElementType& m_part;
    int m_sharing;
};

} // namespace

Result<std::unique_ptr<const TensorStorage>> makeListStorage(const Node& message, std::string_view list,
                                                             const ElementType& type, bool sharesNumbers) {
    const FieldType* field = message.messageType()->byName(list);
    if (!field || !field->isRepeated || !canHoldElements(*field, type))
        return Error::invalid(QObject::tr("The schema has no list named %1 for the tensor's values.")
                                  .arg(QString::fromStdString(std::string(list))));
    auto storage = std::make_unique<const ListStorage>(message, *field, type, sharesNumbers);
    PG_TRY(storage->checkLiterals());
    return std::unique_ptr<const TensorStorage>(std::move(storage));
}

Error impossibleShape(const Dimensions& shape) {
    return Error::invalid(QObject::tr("No tensor can have the shape %1.").arg(describeShape(shape)));
}

Error misfit(const ElementType& type, const Dimensions& shape, Count needed, Count found,
             const QString& unit) {
    return Error::invalid(
        QObject::tr("The tensor's data does not fit its shape: %1%2 takes %3 %4, but it has %5.")
            .arg(QString::fromStdString(std::string(type.name)), describeShape(shape),
                 QString::number(needed), unit, QString::number(found)));
}

} // namespace pg
