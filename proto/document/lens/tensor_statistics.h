#pragma once

#include "proto/document/lens/tensor.h"

namespace pg {

/// How many values fall between two edges.
struct Bucket {
    double left = 0;
    double right = 0;
    double count = 0;
};

/// All but the counts leave out NaNs and infinities. Complex numbers count by their magnitude.
struct TensorStatistics {
    Count finite = 0;
    Count nans = 0;
    Count infinities = 0;
    Count zeros = 0;
    double minimum = 0;
    double maximum = 0;
    Count minimumAt = -1; ///< An index, for showing the element exactly.
    Count maximumAt = -1;
    double mean = 0;
    double deviation = 0; ///< Of the population, as NumPy's std() gives it.
    std::vector<Bucket> histogram;
};

/// For numbers, on all cores. A repeated tail costs nothing. Fails only when cancelled.
Result<TensorStatistics> statisticsOf(const Tensor& tensor, Progress& progress = Progress::unwatched());

struct TensorDifference {
    Count compared = 0;
    Count differing = 0;
    Count measured = 0; ///< The differing pairs of finite numbers, which the distances are about.
    double largestDistance = 0;
    double totalDistance = 0;

    /// Such as "2 of 6 values differ, by at most 0.5 and on average 0.3".
    QString describe() const;
};

/// For tensors of one shape. Elements of one type are compared by their bits, others by their values.
Result<TensorDifference> differenceOf(const Tensor& before, const Tensor& after,
                                      Progress& progress = Progress::unwatched());

} // namespace pg
