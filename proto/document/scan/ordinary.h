#pragma once

#include "proto/schema/message_type.h"

#include <functional>

namespace pg {

/// Larger messages are left to the walk, which shares them between the cores and can be cancelled.
constexpr Offset largestOrdinary = 64 << 10;

using TypeTest = std::function<bool(const MessageType&)>;

/// Whether a binary message is, at every depth, just what a serializer writes: whole, with declared fields
/// only, none overridden or missing, valid UTF-8, no NaN with a payload and no Any. Nearly all are, and this
/// finds out several times faster than scanning levels does. It only ever spares work: false means that a
/// walk must look. `isSpecial` picks types that the caller has to see wherever they occur.
bool isOrdinary(const Span& message, const MessageType& type, int depth, const TypeTest& isSpecial = {});

} // namespace pg
