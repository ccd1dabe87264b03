#pragma once

#include "proto/document/lens/tensor.h"
#include "proto/io/sink.h"

namespace pg {

/// Writes NumPy's .npy format. A type that NumPy lacks is widened without loss: bfloat16 and the 8-bit and
/// 4-bit floats to float32, and narrow integers to a byte. A refusal comes before the first byte.
Status writeNpy(const Tensor& tensor, Sink& sink, Progress& progress = Progress::unwatched());

/// Reads numbers and strings in either byte order and either axis order. Pickled objects are refused.
Result<TensorPtr> readNpy(const Rope& file);

} // namespace pg
