#include "proto/document/lens/image.h"

#include "proto/document/lens/skills.h"
#include "proto/document/summary.h"

namespace pg {
namespace {

const char* imageFormatOf(const Node& scalar) {
    constexpr std::string_view png = "\x89PNG\r\n\x1a\n";
    constexpr std::string_view jpeg = "\xff\xd8\xff";
    if (!isStringOrBytes(scalar.valueType().type) || scalar.approximateLength() > mostImageBytes)
        return nullptr;
    const Result<Value> start = scalar.value(std::ssize(png));
    if (!start)
        return nullptr;
    return start->bytes.starts_with(png) ? "png" : start->bytes.starts_with(jpeg) ? "jpeg" : nullptr;
}

std::vector<Node> firstElements(const Node& list, Count most) {
    std::vector<Node> elements;
    if (!list.field() || isStringOrBytes(list.field()->type))
        list.forEach([&](const Node& element) { return elements.push_back(element), true; }, 0,
                     std::min(most, list.count()));
    return elements;
}

std::vector<Node> possibleImageValues(const Node& node, Count most) {
    if (!node || !node.isPresent())
        return {};
    if (node.kind() == Node::Kind::Scalar)
        return {node};
    if (node.kind() == Node::Kind::List)
        return firstElements(node, most);
    if (node.kind() != Node::Kind::Message)
        return {};
    if (const auto* lens = lensOf<ImageLens>(node))
        return lens->imageValues(node, most);
    const Node member = activeMember(node);
    return possibleImageValues(member ? member : wrappedList(node), most);
}

} // namespace

std::vector<EncodedImage> imagesIn(const Node& node, Count most) {
    std::vector<EncodedImage> images;
    for (const Node& value : possibleImageValues(node, most))
        if (const char* format = value && value.kind() == Node::Kind::Scalar ? imageFormatOf(value) : nullptr)
            images.push_back({value.bytes(), format});
    return images;
}

std::optional<EncodedImage> imageIn(const Node& node) {
    std::vector<EncodedImage> images = imagesIn(node, 1);
    return images.empty() ? std::nullopt : std::optional(std::move(images.front()));
}

} // namespace pg
