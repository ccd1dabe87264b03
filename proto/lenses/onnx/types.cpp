#include "proto/lenses/onnx/types.h"

#include "proto/lenses/support/nodes.h"

#include <array>

namespace pg {

std::optional<OnnxDataType> OnnxDataType::of(std::int64_t number) {
    static constexpr auto types = std::to_array<std::pair<std::string_view, std::string_view>>({
        {},
        {"float32", "float_data"},
        {"uint8", "int32_data"},
        {"int8", "int32_data"},
        {"uint16", "int32_data"},
        {"int16", "int32_data"},
        {"int32", "int32_data"},
        {"int64", "int64_data"},
        {"string", "string_data"},
        {"bool", "int32_data"},
        {"float16", "int32_data"},
        {"float64", "double_data"},
        {"uint32", "uint64_data"},
        {"uint64", "uint64_data"},
        {"complex64", "float_data"},
        {"complex128", "double_data"},
        {"bfloat16", "int32_data"},
        {"float8_e4m3fn", "int32_data"},
        {"float8_e4m3fnuz", "int32_data"},
        {"float8_e5m2", "int32_data"},
        {"float8_e5m2fnuz", "int32_data"},
        {"uint4", "int32_data"},
        {"int4", "int32_data"},
        {"float4_e2m1fn", "int32_data"},
        {"float8_e8m0fnu", "int32_data"},
        {"uint2", "int32_data"},
        {"int2", "int32_data"},
    });
    if (number <= 0 || number >= std::ssize(types))
        return std::nullopt;
    return OnnxDataType{ElementType::named(types[number].first), types[number].second};
}

QString OnnxDataType::nameOf(std::int64_t number) {
    const std::optional<OnnxDataType> type = of(number);
    return type ? shortText(type->element->name) : QObject::tr("type %1").arg(number);
}

Dimensions onnxDimensions(const Fields& tensor) {
    Dimensions sizes;
    tensor.forEach("dims", [&](const Item& size) { sizes.push_back(integerOf(size)); });
    return sizes;
}

QString describeOnnxTensor(const Node& tensor) {
    constexpr Count mostAxes = 32;
    Dimensions sizes;
    for (const Node& size : elementsOf(tensor.child("dims"), mostAxes))
        sizes.push_back(size.integer());
    return OnnxDataType::nameOf(tensor.child("data_type").integer()) + describeShape(sizes);
}

QString describeOnnxType(const Node& type) {
    constexpr Count mostAxes = 32;
    for (const char* kind : {"tensor_type", "sparse_tensor_type"}) {
        const Node tensor = type.child(kind);
        if (!tensor.isPresent())
            continue;
        QStringList sizes;
        for (const Node& dim : elementsOf(tensor.child("shape").child("dim"), mostAxes)) {
            const Node size = dim.child(dim.child("dim_value").isPresent() ? "dim_value" : "dim_param");
            sizes << (size.isPresent() ? shortText(size) : QStringLiteral("?"));
        }
        return OnnxDataType::nameOf(tensor.child("elem_type").integer()) + '[' +
               (tensor.child("shape").isPresent() ? sizes.join(',') : QStringLiteral("…")) + ']';
    }
    for (const std::string kind : {"sequence", "optional"})
        if (const Node container = type.child(kind + "_type"); container.isPresent())
            return QString::fromStdString(kind) + '<' + describeOnnxType(container.child("elem_type")) + '>';
    const Node map = type.child("map_type");
    return map.isPresent() ? QStringLiteral("map<%1, %2>")
                                 .arg(OnnxDataType::nameOf(map.child("key_type").integer()),
                                      describeOnnxType(map.child("value_type")))
                           : QString();
}

QString onnxNodeLabel(const Node& node) {
    const QString name = shortText(node.child("name"));
    return name.isEmpty() ? shortText(node.child("output").at(0)) : name;
}

} // namespace pg
