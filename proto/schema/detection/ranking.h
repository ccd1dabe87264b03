#pragma once

#include "proto/schema/schema_set.h"

namespace pg {

struct Outline;
struct TypeHints;

/// A type that the content might have.
struct Candidate {
    const pb::Descriptor* descriptor = nullptr; ///< From the schemas that were ranked.
    double score = 0;                           ///< From 0 to 1.
};

struct Ranking {
    std::vector<Candidate> candidates; ///< The few best, best first.

    /// The first candidate, if it fits well and clearly better than the others; otherwise null.
    const pb::Descriptor* choice = nullptr;
};

/// Scores every type of the schemas. A type of the user's beats a built-in one that fits no better.
Ranking rankTypes(const Outline& outline, const TypeHints& hints, const SchemaSet& schemas);

} // namespace pg
