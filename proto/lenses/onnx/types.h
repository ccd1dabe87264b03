#pragma once

#include "proto/document/lens/tensor.h"
#include "proto/lenses/support/fields.h"

// What ONNX's lenses share.
namespace pg {

/// A value of TensorProto.DataType.
struct OnnxDataType {
    const ElementType* element = nullptr;
    std::string_view list; ///< The field of TensorProto for its values, when they are not in raw_data.

    static std::optional<OnnxDataType> of(std::int64_t number);

    /// Such as "float32".
    static QString nameOf(std::int64_t number);
};

Dimensions onnxDimensions(const Fields& tensor);

/// Such as "float32[3,3]", for a TensorProto.
QString describeOnnxTensor(const Node& tensor);

/// Such as "float32[N,3]" or "sequence<int64[]>", for a TypeProto.
QString describeOnnxType(const Node& type);

/// A node's name or, as most have none, its first output.
QString onnxNodeLabel(const Node& node);

} // namespace pg
