#pragma once

#include "proto/document/edit/edit.h"

namespace pg {

/// For each new position, the old one. Empty to leave the order alone.
using Permutation = std::vector<Count>;

/// What a signature's renamed keys ask of its wrapper function.
struct WrapperChanges {
    Permutation inputs;
    Permutation outputs;
    std::map<Count, std::string> inputNames; ///< By old position.
};

/// Reorders a FunctionDef's first arguments and its results where it stands.
Status changeWrapper(Edit& edit, const Node& function, const WrapperChanges& changes);

/// Adds a changed copy to the library under a name that is free, which it gives.
Result<std::string> addChangedWrapper(Edit& edit, const Node& function, const WrapperChanges& changes);

} // namespace pg
