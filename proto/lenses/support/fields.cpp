#include "proto/lenses/support/fields.h"

namespace pg {

Fields Fields::ofTensor(const Node& message) {
    Body body = message.body();
    Fields fields;
    fields.m_floatRun = longFloatRunIn(body);
    if (const std::optional<FloatRun>& run = fields.m_floatRun) {
        fields.m_parts = {body.span.sub(run->whole.end, body.span.end)};
        body.span = body.span.sub(body.span.begin, run->whole.begin);
        body.laterParts = fields.m_parts;
        body.cache = nullptr; // Its segments reach into the run.
    }
    fields.m_ownLevel.scan(body);
    return fields;
}

const FieldType* Fields::field(std::string_view name) const {
    const MessageType* type = level().body().type;
    return type ? type->byName(name) : nullptr;
}

const Item* Fields::item(std::string_view name) const {
    const FieldType* declared = field(name);
    return declared && !declared->isRepeated ? level().winner(*declared) : nullptr;
}

Offset Fields::offsetOf(std::string_view name) const {
    const Item* found = item(name);
    return found ? found->begin : level().body().span.begin - 1;
}

std::int64_t Fields::integer(std::string_view name) const {
    const Item* found = item(name);
    return found ? integerOf(*found) : 0;
}

std::string Fields::string(std::string_view name) const {
    const Item* found = item(name);
    return found ? stringOf(*found) : std::string();
}

Offset Fields::length(std::string_view name) const {
    const Item* found = item(name);
    return found && found->form == Form::Bytes ? found->value.size() : std::ssize(string(name));
}

Fields Fields::message(std::string_view name) const {
    const Item* found = item(name);
    return found ? message(*found) : Fields();
}

Fields Fields::message(const Item& item) const {
    Fields inner;
    if (item.type && item.type->message && item.form != Form::Token && item.form != Form::String)
        inner.m_ownLevel.scan(level().bodyOf(item, item.type->message, inner.m_parts));
    return inner;
}

Count Fields::count(std::string_view list) const {
    const FieldType* declared = field(list);
    if (m_floatRun && m_floatRun->field == declared)
        return m_floatRun->numbers.size() / m_floatRun->width();
    return declared && declared->isRepeated ? level().slot({declared}).elements : 0;
}

void Fields::forEach(std::string_view list, const std::function<void(const Item&)>& visit) const {
    const FieldType* declared = field(list);
    if (!declared || !declared->isRepeated)
        return;
    level().forEachElement({declared}, 0, [&](const Item& element) {
        if (!element.isOverridden)
            visit(element);
        return true;
    });
}

void Fields::forEachMessage(std::string_view list, const std::function<void(const Fields&)>& visit) const {
    forEach(list, [&](const Item& element) { visit(message(element)); });
}

std::string_view stringOf(const Item& item, std::string& scratch) {
    if (!item.type || !isStringOrBytes(item.type->type))
        return {};
    return readBytes(item, scratch).value_or(std::string_view());
}

std::string stringOf(const Item& item) {
    std::string scratch;
    return std::string(stringOf(item, scratch));
}

std::int64_t integerOf(const Item& item) {
    if (!item.type || !isNumeric(item.type->type))
        return 0;
    return static_cast<std::int64_t>(readBits(item, *item.type).value_or(0));
}

} // namespace pg
