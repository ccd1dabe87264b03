#include "proto/query/table/row_layout.h"

#include "proto/document/scan/item_reader.h"

namespace pg {
namespace {

void appendKey(std::string& layout, const Item& entry) {
    withKey(entry, [&](ValueType type, std::uint64_t bits, std::string_view bytes) {
        layout += static_cast<char>(type);
        appendVarint(layout, bits);
        appendVarint(layout, bytes.size());
        layout += bytes;
    });
}

bool appendLayout(std::string& layout, const Body& message, int depth) {
    constexpr std::size_t longest = 16 << 10;
    return withItemReader(message.span, message, [&](auto& reader) {
        const FieldType* list = nullptr;
        for (Item item; reader.next(item);) {
            const FieldType* field = item.type;
            if (!field || item.flaw != Flaw::None || (item.form == Form::Block && !field->message) ||
                layout.size() > longest)
                return false;
            reader.skipNumbers(message.span.size(), message.span.end);
            if (field == list)
                continue;
            list = field->isRepeated && !field->isMap ? field : nullptr;
            appendVarint(layout, field->number);
            if (field->isMap && item.form == Form::EmptyRun)
                return false;
            if (field->isMap)
                appendKey(layout, item);
            else if (!list && field->message && depth > 1 &&
                     !appendLayout(layout, message.inner(item.value, field->message), depth - 1))
                return false;
        }
        layout += '\0';
        return true;
    });
}

} // namespace

std::string layoutOf(const Node& row, int depth) {
    const Body body = row.messageType() && row.isPresent() ? row.body() : Body();
    if (!body.type || !body.laterParts.empty())
        return {};
    std::string layout;
    appendVarint(layout, reinterpret_cast<std::uintptr_t>(body.type));
    return appendLayout(layout, body, depth) ? layout : std::string();
}

} // namespace pg
