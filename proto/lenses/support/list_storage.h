#pragma once

#include "proto/document/lens/tensor.h"

namespace pg {

/// A tensor's elements in a repeated field of its message. A complex element takes two numbers, and with
/// `sharesNumbers` the elements of fewer than eight bits fill the low byte of each number. Fails for a
/// malformed value in text.
Result<std::unique_ptr<const TensorStorage>> makeListStorage(const Node& message, std::string_view list,
                                                             const ElementType& type,
                                                             bool sharesNumbers = false);

/// The error for a shape that elementCount() refuses.
Error impossibleShape(const Dimensions& shape);

/// The error for values that do not fit a shape, where `unit` is "bytes" or "values".
Error misfit(const ElementType& type, const Dimensions& shape, Count needed, Count found,
             const QString& unit);

} // namespace pg
