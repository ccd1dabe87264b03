#pragma once

#include "proto/document/interpretation.h"

namespace pg {

/// Whether the start of some bytes reads as fields. With `mayBeCut`, the last one may be incomplete.
bool looksLikeMessage(const Span& bytes, bool mayBeCut);

/// The likeliest reading of a value that no schema explains, from a bounded sample.
Reading guessReading(const Field& field);

/// Whether a reading can apply to a value of some form at all.
bool readingFits(const Reading& reading, Form form);

/// Every reading under which the value makes sense.
std::vector<Reading> possibleReadings(const Field& field);

} // namespace pg
