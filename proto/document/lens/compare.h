#pragma once

#include "proto/document/node.h"

namespace pg {

/// One difference that a lens found inside a node.
struct Finding {
    QString where;  ///< Inside the node, such as ".config.units" in JSON; empty for the node as a whole.
    QString before; ///< One line; empty when that side has nothing.
    QString after;
    QString note; ///< Such as "2 of 6 values differ, by at most 0.5"; may be empty.
};

struct Comparison {
    std::vector<Finding> findings;

    /// For messages, the fields that the findings account for. The caller compares the other fields.
    std::vector<std::string> coveredFields;
};

/// Compares two nodes by what they mean: tensors by their values, strings that hold JSON as JSON. Nothing for
/// other nodes, which is quick to learn, and once cancelled. Call it for nodes whose bytes differ.
std::optional<Comparison> compareByMeaning(const Node& before, const Node& after,
                                           Progress& progress = Progress::unwatched());

/// Compares the weights that two models keep outside their files, by name, which is each finding's `where`.
/// Empty for documents that are no models or have no file. Worth calling even when the roots are the same.
std::vector<Finding> compareOutsideWeights(const Node& beforeRoot, const QString& beforeFile,
                                           const Node& afterRoot, const QString& afterFile,
                                           Progress& progress = Progress::unwatched());

} // namespace pg
