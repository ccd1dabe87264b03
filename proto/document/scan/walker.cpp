#include "proto/document/scan/walker.h"

#include "proto/schema/schema_set.h"

namespace pg {

const MessageType* payloadTypeOf(const Level& any) {
    const MessageType& type = *any.body().type;
    const Item* url = any.winner(*type.byNumber(1));
    std::string scratch;
    const std::optional<std::string_view> text = url ? readBytes(*url, scratch) : std::nullopt;
    return text ? type.schemas().findByUrl(*text) : nullptr;
}

} // namespace pg
