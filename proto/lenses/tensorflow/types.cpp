#include "proto/lenses/tensorflow/types.h"

#include "proto/io/varint.h"
#include "proto/lenses/support/nodes.h"

#include <array>

namespace pg {

std::optional<TfDataType> TfDataType::of(std::int64_t number) {
    constexpr int referenceOffset = 100;
    static constexpr auto types = std::to_array<std::pair<std::string_view, std::string_view>>({
        {},
        {"float32", "float_val"},
        {"float64", "double_val"},
        {"int32", "int_val"},
        {"uint8", "int_val"},
        {"int16", "int_val"},
        {"int8", "int_val"},
        {"string", "string_val"},
        {"complex64", "scomplex_val"},
        {"int64", "int64_val"},
        {"bool", "bool_val"},
        {"int8", "int_val"},  // DT_QINT8
        {"uint8", "int_val"}, // DT_QUINT8
        {"int32", "int_val"}, // DT_QINT32
        {"bfloat16", "half_val"},
        {"int16", "int_val"},  // DT_QINT16
        {"uint16", "int_val"}, // DT_QUINT16
        {"uint16", "int_val"},
        {"complex128", "dcomplex_val"},
        {"float16", "half_val"},
        {}, // DT_RESOURCE
        {}, // DT_VARIANT
        {"uint32", "uint32_val"},
        {"uint64", "uint64_val"},
        {"float8_e5m2", "float8_val"},
        {"float8_e4m3fn", "float8_val"},
        {"float8_e4m3fnuz", "float8_val"},
        {"float8_e4m3b11fnuz", "float8_val"},
        {"float8_e5m2fnuz", "float8_val"},
        {"int4", "int_val"},
        {"uint4", "int_val"},
        {"int2", "int_val"},
        {"uint2", "int_val"},
    });
    number -= number > referenceOffset ? referenceOffset : 0;
    if (number < 0 || number >= std::ssize(types) || types[number].first.empty())
        return std::nullopt;
    return TfDataType{ElementType::named(types[number].first), types[number].second};
}

Dimensions tfDimensions(const Fields& shape) {
    Dimensions sizes;
    shape.forEachMessage("dim", [&](const Fields& dim) { sizes.push_back(dim.integer("size")); });
    return sizes;
}

QString describeTfShape(const Node& shape) {
    constexpr Offset mostBytes = 4096;
    if (!shape.isPresent() || !shape.hasFields())
        return QStringLiteral("[]");
    if (shape.child("unknown_rank").integer() != 0 || shape.size() > mostBytes)
        return QStringLiteral("[…]");
    return describeShape(tfDimensions(Fields(shape)));
}

QString describeTfTensor(const Node& dtype, const Node& shape) {
    const std::optional<TfDataType> type = TfDataType::of(dtype.integer());
    const QString name = shortText(dtype).remove("DT_").toLower();
    return (type && !name.startsWith('q') ? shortText(type->element->name) : name) + describeTfShape(shape);
}

std::string_view tfNodeName(std::string_view reference) {
    constexpr std::string_view colocation = "loc:@";
    reference.remove_prefix(reference.starts_with('^')          ? 1
                            : reference.starts_with(colocation) ? colocation.size()
                                                                : 0);
    return reference.substr(0, reference.find(':'));
}

std::vector<std::string> inTfPackages(std::initializer_list<std::string_view> names) {
    std::vector<std::string> full;
    for (const std::string_view name : names)
        for (const char* package : {"tensorflow.", "tensorboard."})
            full.push_back(package + std::string(name));
    return full;
}

std::vector<std::string> inKerasPackages(const std::string& name) {
    return {"third_party.tensorflow.python.keras.protobuf." + name, "third_party.py.keras.protobuf." + name,
            "third_party.py.tf_keras.protobuf." + name};
}

std::optional<std::vector<std::string>> splitTfStrings(std::string_view bytes, Count count, std::size_t gap) {
    std::vector<std::uint64_t> lengths;
    while (std::ssize(lengths) < count) {
        const int size = readVarint(bytes, lengths.emplace_back());
        if (size == 0)
            return std::nullopt;
        bytes.remove_prefix(size);
    }
    bytes.remove_prefix(std::min(gap, bytes.size()));
    std::vector<std::string> strings;
    for (const std::uint64_t length : lengths) {
        if (length > bytes.size())
            return std::nullopt;
        strings.emplace_back(bytes.substr(0, length));
        bytes.remove_prefix(length);
    }
    return bytes.empty() ? std::optional(std::move(strings)) : std::nullopt;
}

} // namespace pg
