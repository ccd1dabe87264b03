#pragma once

#include "proto/syntax/field.h"

namespace pg {

struct FramingGuess {
    Syntax syntax = Syntax::Wire;

    /// A sample reads without a flaw. Otherwise `syntax` is the one that gets furthest.
    bool isSound = false;
    bool isCertain = false; ///< The framing has a signature, and it is there.
};

/// Whether binary content is one message or a stream, from a bounded sample of a contiguous span.
FramingGuess guessFraming(const Span& bytes);

} // namespace pg
