#pragma once

#include "proto/lenses/support/fields.h"

// The values that an ONNX tensor keeps in a file beside the model.
namespace pg {

bool isExternalOnnxTensor(const Node& tensor);

/// The file that holds them. Refuses one outside the folder of `modelFile`.
Result<QString> onnxExternalFile(const Fields& tensor, const QString& modelFile);

/// Whether that file has `size` bytes where the tensor says. Reads none of it.
Status checkOnnxExternalData(const Fields& tensor, const QString& modelFile, Offset size);
Result<Rope> readOnnxExternalData(const Fields& tensor, const QString& modelFile, Offset size);

} // namespace pg
