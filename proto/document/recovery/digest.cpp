#include "proto/document/recovery/digest.h"

#include <isa-l/crc64.h>

namespace pg {
namespace {

Digest digestOfAbsent(const Node& node) {
    const FieldType* field = node.field();
    if (!field || !field->isInOneof || node.isElement())
        return 0;
    for (const FieldType& member : field->owner->fields()) {
        if (member.group == field->group && node.parent().child(member).isPresent())
            return digestOf(std::string_view(member.name), 1);
    }
    return 0;
}

} // namespace

Digest digestOf(std::string_view bytes, Digest seed) {
    return crc64_ecma_refl(seed, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

Digest digestOf(const Span& bytes, Digest seed) {
    bytes.forEachStretch([&](std::string_view stretch) { seed = digestOf(stretch, seed); });
    return seed;
}

Digest digestOf(const Node& node) {
    constexpr Digest present = 2;
    if (!node || !node.isPresent())
        return node ? digestOfAbsent(node) : 0;
    if (node.kind() == Node::Kind::List || node.kind() == Node::Kind::Map) {
        Digest digest = present;
        node.forEach([&](const Node& element) {
            digest = digestOf(std::to_string(digestOf(element)), digest);
            return true;
        });
        return digest;
    }
    const bool isNumber =
        node.kind() == Node::Kind::Scalar && isNumeric(node.valueType().type) && !node.hasElements();
    if (const Result<Value> number = isNumber ? node.value() : Error(); number)
        return digestOf(std::to_string(number->bits), present);
    return digestOf(node.bytes().span(), present);
}

} // namespace pg
