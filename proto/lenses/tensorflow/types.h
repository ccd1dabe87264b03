#pragma once

#include "proto/document/lens/tensor.h"
#include "proto/lenses/support/fields.h"

// What TensorFlow's lenses share.
namespace pg {

/// A value of the DataType enum that stands for numbers or strings.
struct TfDataType {
    const ElementType* element = nullptr;
    std::string_view list; ///< The field of TensorProto for its values, when they are not in tensor_content.

    /// Nothing for resources, variants and numbers that it does not know.
    static std::optional<TfDataType> of(std::int64_t number);
};

/// The sizes in a TensorShapeProto.
Dimensions tfDimensions(const Fields& shape);

/// Such as "[?,224,224,3]".
QString describeTfShape(const Node& shape);

/// Such as "float32[?,224,224,3]", from a `dtype` value and a TensorShapeProto.
QString describeTfTensor(const Node& dtype, const Node& shape);

/// The node that "name", "name:1", "^name" or "loc:@name" refers to.
std::string_view tfNodeName(std::string_view reference);

/// Full names in TensorFlow's package and in TensorBoard's copy of it.
std::vector<std::string> inTfPackages(std::initializer_list<std::string_view> names);

/// A full name in each package that Keras has used.
std::vector<std::string> inKerasPackages(const std::string& name);

/// Splits strings that are stored as all their lengths, `gap` bytes, and then all their bytes.
std::optional<std::vector<std::string>> splitTfStrings(std::string_view bytes, Count count,
                                                       std::size_t gap = 0);

} // namespace pg
