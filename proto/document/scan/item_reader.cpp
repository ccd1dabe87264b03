#include "proto/document/scan/item_reader.h"

#include "proto/document/scan/scan_cache.h"

namespace pg {
namespace {

bool isOutsideClosedEnum(const FieldType& field, std::uint64_t raw) {
    return field.hasClosedEnum && !field.enumeration->FindValueByNumber(static_cast<int>(raw));
}

bool entryIsOutsideClosedEnum(const Item& entry) {
    const FieldType& valueField = entry.type->message->valueField();
    if (!valueField.hasClosedEnum)
        return false;
    bool isOutside = false;
    WireReader reader(entry.value);
    for (Field field; reader.next(field);) {
        if (field.number == valueField.number && field.form == Form::Varint)
            isOutside = isOutsideClosedEnum(valueField, field.bits);
    }
    return isOutside;
}

Form elementFormOf(Syntax syntax) {
    return syntax == Syntax::Fixed32s   ? Form::Fixed32
           : syntax == Syntax::Fixed64s ? Form::Fixed64
                                        : Form::Varint;
}

} // namespace

void WireItemReader::reconsider(Item& item) {
    if (item.form == Form::Damage) {
        item.type = nullptr;
        item.number = damageSlot;
    } else if (!item.type) {
        if (m_type && m_type->isMessageSet() && item.form == Form::Group && item.number == 1)
            readMessageSetItem(item);
    } else if (item.form == item.type->form) {
        if (item.type->isMap ? entryIsOutsideClosedEnum(item) : isOutsideClosedEnum(*item.type, item.bits))
            item.type = nullptr;
    } else if (item.form != Form::Bytes || !item.type->isRepeated || !isNumeric(item.type->type)) {
        item.type = nullptr;
    } else if (item.value.empty() && item.flaw == Flaw::None) {
        item.form = Form::EmptyRun;
    } else {
        m_run.emplace(item);
        nextInRun(item);
    }
}

bool WireItemReader::nextInRun(Item& item) {
    Run& run = *m_run;
    if (!run.elements.nextElement(item, run.type->form)) {
        const Span nothing{m_rope, run.end, run.end, ""};
        static_cast<Field&>(item) = {.begin = run.end, .end = run.end, .value = nothing, .flaw = Flaw::Cut};
    }
    const bool isDamage = item.form == Form::Damage;
    item.run = run.begin;
    item.number = isDamage ? damageSlot : run.type->number;
    item.type = isDamage || isOutsideClosedEnum(*run.type, item.bits) ? nullptr : run.type;
    if (item.end == run.end && (isDamage || !run.isCut))
        m_run.reset();
    return true;
}

void WireItemReader::seek(Cursor cursor) {
    m_run.reset();
    m_fields.seek(cursor.run >= 0 ? cursor.run : cursor.at);
    if (cursor.run >= 0) {
        Item packed;
        m_fields.next(packed);
        packed.type = m_type->byNumber(packed.number);
        m_run.emplace(packed).elements.seek(cursor.at);
    }
}

void WireItemReader::readMessageSetItem(Item& item) const {
    const FieldType* extension = nullptr;
    std::optional<Field> payload;
    WireReader reader(item.value);
    for (Field field; reader.next(field);) {
        if (field.number == 2 && field.form == Form::Varint)
            extension = m_type->byNumber(static_cast<std::uint32_t>(field.bits));
        else if (field.number == 3 && field.form == Form::Bytes)
            payload = field;
    }
    if (!extension || !extension->message || !payload || item.flaw != Flaw::None)
        return;
    item.type = extension;
    item.number = extension->number;
    item.form = Form::Bytes;
    item.mark = payload->mark;
    item.value = payload->value;
}

TextItemReader::TextItemReader(const Span& span, const Body& body)
    : m_fields(span, body.cache ? &body.cache->blockEnds() : nullptr), m_type(body.type) {}

bool TextItemReader::next(Item& item) {
    if (m_anyPayload) [[unlikely]] {
        item = *std::exchange(m_anyPayload, std::nullopt);
        return true;
    }
    if (!m_fields.next(item))
        return false;
    item.isOverridden = item.isMerged = item.hasParts = false;
    item.type = nullptr;
    if (!m_type || item.form == Form::Damage)
        return true;
    if (!m_last || m_last->textName != item.name)
        m_last = m_type->byTextName(item.name);
    if (!m_last) {
        if (m_type->isAny() && item.form == Form::Block && !item.isInRun() &&
            item.name.find('/') != std::string_view::npos)
            splitAny(item);
        return true;
    }
    const bool isListed = item.isInRun() || item.form == Form::EmptyRun;
    const bool shapeFits =
        item.form == Form::EmptyRun || (item.form == Form::Block) == (m_last->message != nullptr);
    if (shapeFits && (!isListed || m_last->isRepeated))
        item.type = m_last;
    return true;
}

/// `[url] { … }` stands for both fields of an Any, so it becomes two items with one range.
void TextItemReader::splitAny(Item& item) {
    m_anyPayload.emplace(item).type = m_type->byNumber(2);
    item.type = m_type->byNumber(1);
    item.form = Form::TypeUrl;
    item.flaw = Flaw::None;
    item.value = {item.value.rope, item.begin + 1, item.begin + std::ssize(item.name) - 1,
                  item.name.data() + 1};
}

BareItemReader::BareItemReader(const Span& span, const Body& body)
    : m_bytes(span), m_numbers(span), m_framing(isStream(body.syntax) ? &Framing::of(body.syntax) : nullptr),
      m_form(elementFormOf(body.syntax)) {}

bool BareItemReader::next(Item& item) {
    if (m_numbers.position() >= m_bytes.span().end)
        return false;
    if (m_framing) {
        static_cast<Field&>(item) = m_framing->read(m_bytes, m_numbers.position());
        m_numbers.seek(item.end);
    } else {
        m_numbers.nextElement(item, m_form);
    }
    item.number = bareListSlot;
    item.type = nullptr;
    item.isOverridden = item.isMerged = item.hasParts = false;
    return true;
}

} // namespace pg
