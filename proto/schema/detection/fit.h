#pragma once

#include "proto/schema/detection/outline.h"
#include "proto/schema/schema_pool.h"

namespace pg {

/// How well a type explains an outline. Both parts are roughly in bits: an agreement counts by how unlikely
/// it is to be chance, and a disagreement by how unlikely it is in a file of that type.
struct Fit {
    double evidence = 0;
    double doubt = 0;

    double net() const { return evidence - doubt; }

    /// From 0 to 1, however much or little there was to go on.
    double purity() const { return evidence > 0 ? evidence / (evidence + doubt) : 0; }
};

/// Reads descriptors directly, so that ranking thousands of types builds no tables for them.
Fit fitOf(const pb::Descriptor& type, const Outline& outline);

} // namespace pg
