#include "ui/tensor/tensor_slice.h"

#include <numeric>

namespace pg {

TensorSlice TensorSlice::of(const Dimensions& shape) {
    std::vector<int> axes(shape.size());
    std::iota(axes.rbegin(), axes.rend(), 0);
    std::ranges::stable_sort(axes, std::greater(), [&](int axis) { return shape[axis]; });
    axes.resize(std::min<std::size_t>(axes.size(), 2));
    std::ranges::sort(axes);
    axes.resize(2, -1);
    return {shape, axes[0], axes[1], Dimensions(shape.size())};
}

int TensorSlice::shown(int axis) const {
    const bool isEmpty = std::ranges::count(shape, 0) > 0;
    return isEmpty ? 0 : static_cast<int>(std::min(pageSize, length(axis) - start(axis)));
}

Count TensorSlice::indexAt(Count row, Count column) const {
    Count index = 0;
    for (int axis = 0; axis < std::ssize(shape); ++axis)
        index = index * shape[axis] + (axis == rowAxis ? row : axis == columnAxis ? column : position[axis]);
    return index;
}

} // namespace pg
