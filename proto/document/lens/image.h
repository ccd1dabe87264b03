#pragma once

#include "proto/document/node.h"

namespace pg {

/// A picture as a file would hold it.
struct EncodedImage {
    Rope bytes;
    const char* format = ""; ///< "png" or "jpeg".
};

/// Larger values are not previewed.
constexpr Offset mostImageBytes = Offset{32} << 20;

/// A skill: knows where a message keeps its pictures.
class ImageLens {
public:
    virtual ~ImageLens() = default;

    /// The bytes values that may be pictures, `most` at most.
    virtual std::vector<Node> imageValues(const Node& message, Count most) const = 0;
};

/// The pictures that a node shows as: a bytes value that is a PNG or a JPEG, the first values of a list of
/// them, or those of a message that only wraps them or that a lens knows.
std::vector<EncodedImage> imagesIn(const Node& node, Count most);

/// The first of them. Quick for a node that holds none.
std::optional<EncodedImage> imageIn(const Node& node);

} // namespace pg
