#pragma once

#include "proto/document/lens/tensor.h"

namespace pg {

/// Two axes of a tensor laid out as rows and columns, at one position on each of the others.
struct TensorSlice {
    /// A view's header pays for every row, so a longer axis is shown a page at a time.
    static constexpr Count pageSize = 1 << 19;

    Dimensions shape;
    int rowAxis = -1; ///< -1 for none.
    int columnAxis = -1;
    Dimensions position; ///< On the axes of the rows and the columns, where the page starts.

    /// Over the two longest axes, which for a kernel or a picture are the ones worth seeing.
    static TensorSlice of(const Dimensions& shape);

    Count length(int axis) const { return axis < 0 ? 1 : shape[axis]; }
    Count start(int axis) const { return axis < 0 ? 0 : position[axis]; }
    int shown(int axis) const;

    /// Of the element at a place on the two axes, counted from their beginnings rather than the page's.
    Count indexAt(Count row, Count column) const;

    bool operator==(const TensorSlice&) const = default;
};

} // namespace pg
