#pragma once

#include "proto/document/lens/tensor.h"

// A checkpoint stores a partitioned variable as blocks, each under a key of its own.
namespace pg {

/// A block of a variable, as a TensorSliceProto has it.
struct VariableSlice {
    Dimensions start;
    Dimensions length; ///< -1 for a whole axis.

    static VariableSlice of(const Node& slice);

    /// Where the checkpoint's index lists this block of a variable.
    std::string keyFor(std::string_view variable) const;
};

struct StoredSlice {
    Dimensions start;
    TensorPtr values;
};

/// A read-only tensor that reads from its blocks in place. Null unless they have its type and fill its shape
/// exactly.
TensorPtr joinSlices(const ElementType& type, const Dimensions& shape, std::vector<StoredSlice> slices);

} // namespace pg
