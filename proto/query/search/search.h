#pragma once

#include "proto/document/batch_visit.h"
#include "proto/document/edit/edit.h"
#include "proto/query/search/matcher.h"

namespace pg {

/// A node that matches, in one or more ways. A list's name is one hit, not one for each element.
struct Hit {
    Node node;
    bool inName = false;
    bool inKey = false;
    bool inValue = false;
};

/// Visits the hits in and under `scope` in the order of the tree, on the calling thread, until `visit`
/// returns false. Numbers, bools and enums match as they are shown. Uses all cores, and fails only when
/// cancelled.
Status search(const Node& scope, const Matcher& matcher, const std::function<bool(const Hit&)>& visit,
              Progress& progress = Progress::unwatched(), const BatchVisit<Hit>* visitBatch = nullptr);

/// A hit's value on one line. Of a string longer than `most` bytes, the part around the match.
std::string describeHit(const Hit& hit, const Matcher& matcher, Offset most);

/// Whether a node or something around it is overridden or damage, so that no path leads to it.
bool isUnreachable(const Node& node);

struct Replacements {
    Count changed = 0; ///< Values and keys.
    Count skipped = 0; ///< Binary data, overridden values and damage, which are left alone.

    void operator+=(const Replacements& more) {
        changed += more.changed;
        skipped += more.skipped;
    }
};

/// Replaces the matches in one hit's value and key. With no edit it only counts. Names are never changed.
Status replaceIn(const Hit& hit, const Matcher& matcher, std::string_view replacement, Edit* edit,
                 Replacements& tally);

/// The same for every hit in and under `scope`.
Result<Replacements> replaceAll(const Node& scope, const Matcher& matcher, std::string_view replacement,
                                Edit* edit, Progress& progress = Progress::unwatched());

} // namespace pg
