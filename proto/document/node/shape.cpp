#include "proto/document/lens.h"
#include "proto/document/node/guess.h"
#include "proto/document/node/node_data.h"
#include "proto/io/compression.h"
#include "proto/syntax/framing.h"
#include "proto/syntax/text_reader.h"

namespace pg {
namespace {

Syntax packedSyntaxOf(ValueType type) {
    const Form form = wireFormOf(type);
    return form == Form::Fixed32   ? Syntax::Fixed32s
           : form == Form::Fixed64 ? Syntax::Fixed64s
                                   : Syntax::Varints;
}

class ShapeResolver {
public:
    ShapeResolver(const NodeData& data, NodeShape& shape)
        : m_data(data), m_item(data.item), m_shape(shape), m_interpretation(*data.context->interpretation) {}

    void resolve() {
        if (m_data.role == NodeData::Role::Root)
            return resolveRoot();
        if (m_item.type)
            m_shape.valueType = m_item.type;
        if (m_data.role == NodeData::Role::Group || (m_data.isPresent && m_item.form == Form::Damage))
            return;
        if (m_item.type && m_item.type->message)
            return openMessage(m_item.type->message);
        if (m_item.form == Form::Block || m_item.form == Form::Group)
            return openMessage(typeNamedInBrackets());
        if (m_item.type)
            return m_item.type->type == ValueType::Bytes ? resolveDeclaredBytes() : void();
        if (isStream(outer().syntax))
            return resolveRecord();
        resolveUnknown();
    }

private:
    const Body& outer() const { return *m_data.holder()->shape().body; }
    const SchemaSet& schemas() const { return *m_interpretation.schemas; }

    void resolveRoot() {
        const Snapshot& snapshot = m_data.context->snapshot;
        m_shape.isMessage = !isBareList(snapshot.syntax());
        m_shape.body = Body{m_item.value, {}, snapshot.syntax(), m_interpretation.type, &snapshot.cache()};
    }

    const MessageType* typeNamedInBrackets() const {
        if (!m_item.name.starts_with('[') || m_item.name.find('/') == std::string_view::npos)
            return nullptr;
        return schemas().findByUrl(compactName(m_item.name.substr(1, m_item.name.size() - 2)));
    }

    void openMessage(const MessageType* type) {
        m_shape.isMessage = true;
        if (!m_item.type)
            m_shape.valueType =
                &FieldType::plain(m_item.form == Form::Group ? ValueType::Group : ValueType::Message);
        if (m_data.depth <= maxDepth)
            m_shape.body = m_item.hasParts ? m_data.holder()->level().bodyOf(m_item, type, m_shape.parts)
                                           : outer().inner(m_item.value, type);
    }

    /// Bytes hold binary data whatever the syntax around them.
    void openBytes(Syntax syntax, const MessageType* type) {
        if (m_data.depth > maxDepth)
            return;
        if (m_item.form == Form::String) {
            std::string scratch;
            const std::optional<std::string_view> bytes = readBytes(m_item, scratch);
            if (!bytes)
                return;
            m_shape.decoded.emplace(Rope(std::string(*bytes)));
        } else if (m_item.form == Form::Token && m_data.isPresent) {
            return;
        }
        if (m_shape.decoded)
            m_shape.body = Body{m_shape.decoded->bytes().span(), {}, syntax, type, &m_shape.decoded->cache()};
        else
            m_shape.body = Body{m_item.value, {}, syntax, type, outer().cache};
    }

    void apply(const Reading& reading) {
        if (reading.type == ValueType::Message) {
            openBytes(Syntax::Wire,
                      reading.messageType.empty() ? nullptr : schemas().find(reading.messageType));
        } else if (reading.isPacked) {
            m_shape.elementType = &FieldType::plain(reading.type);
            openBytes(packedSyntaxOf(reading.type), nullptr);
        } else {
            m_shape.valueType = &FieldType::plain(reading.type);
        }
    }

    bool applyChoice() {
        const auto& readings = m_interpretation.readings;
        if (readings.empty())
            return false;
        const Node node = borrow(m_data);
        for (const std::string& key : {node.path(), node.fieldPath()}) {
            if (const auto found = readings.find(key);
                found != readings.end() && readingFits(found->second, m_item.form)) {
                apply(found->second);
                return true;
            }
        }
        return false;
    }

    void resolveDeclaredBytes() {
        if (applyChoice())
            return;
        if (m_item.type->owner->isAny())
            return resolveAnyPayload();
        if (!m_interpretation.lenses)
            return;
        for (const Lens* lens : m_interpretation.lenses->about(m_item.type->descriptor->full_name())) {
            const std::string name = lens->nestedType(borrow(m_data));
            if (const MessageType* type = name.empty() ? nullptr : schemas().find(name))
                return openBytes(Syntax::Wire, type);
        }
    }

    void resolveAnyPayload() {
        const std::string url = Node(m_data.parent).child(*m_item.type->owner->byNumber(1)).string();
        const MessageType* type = schemas().findByUrl(url);
        if (!type && !m_data.isPresent)
            return;
        openBytes(Syntax::Wire, type);
        if (!type && m_shape.body && !looksLikeMessage(m_shape.body->span, m_item.flaw == Flaw::Cut))
            m_shape.body.reset();
    }

    void resolveRecord() {
        if ((m_item.bits & compressedFrame) != 0) {
            Result<std::string> inflated = inflateFrame(m_item.value);
            if (!inflated)
                return;
            m_shape.decoded.emplace(Rope(*std::move(inflated)));
        }
        Field payload = m_item;
        if (m_shape.decoded)
            payload.value = m_shape.decoded->bytes().span();
        if ((m_item.bits & trailersFrame) != 0)
            return apply({ValueType::String});
        if (!outer().type && applyChoice())
            return;
        // Records need not be protobuf at all.
        if (!outer().type && !looksLikeMessage(payload.value, m_item.flaw == Flaw::Cut)) {
            m_shape.isGuess = true;
            return apply(guessReading(payload));
        }
        m_shape.isMessage = true;
        m_shape.valueType = &FieldType::plain(ValueType::Message);
        openBytes(Syntax::Wire, outer().type);
    }

    void resolveUnknown() {
        if (const FieldType* elementType = m_data.holder()->shape().elementType) {
            m_shape.valueType = elementType;
            m_shape.isGuess = m_data.holder()->shape().isGuess;
        } else if (m_data.isForcedMessage) {
            m_shape.isGuess = true;
            apply({ValueType::Message});
        } else if (!applyChoice()) {
            m_shape.isGuess = outer().syntax != Syntax::Text;
            apply(guessReading(m_item));
        }
    }

    const NodeData& m_data;
    const Item& m_item;
    NodeShape& m_shape;
    const Interpretation& m_interpretation;
};

} // namespace

void resolveShape(const NodeData& data, NodeShape& shape) {
    ShapeResolver(data, shape).resolve();
}

} // namespace pg
