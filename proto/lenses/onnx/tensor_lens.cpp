#include "proto/document/lens.h"
#include "proto/document/lens/byte_storage.h"
#include "proto/document/lens/check_lens.h"
#include "proto/lenses/onnx/external_data.h"
#include "proto/lenses/onnx/types.h"
#include "proto/lenses/support/list_storage.h"
#include "proto/lenses/support/nodes.h"

namespace pg {
namespace {

constexpr std::string_view onnxRawData = "raw_data";

struct OnnxLayout {
    OnnxDataType type;
    Dimensions shape;
    Offset bytes = 0; ///< When raw.
    bool isRaw = false;
    bool isExternal = false;
};

Result<OnnxLayout> onnxLayoutOf(const Fields& tensor) {
    const std::optional<OnnxDataType> type = OnnxDataType::of(tensor.integer("data_type"));
    if (!type || tensor.item("segment"))
        return Error{Error::Kind::NotFound,
                     type ? QObject::tr("This is only one segment of a tensor.")
                          : QObject::tr("This tensor's data_type has no values to show.")};
    const ElementType& element = *type->element;
    const Dimensions shape = onnxDimensions(tensor);
    const std::optional<Count> count = elementCount(shape);
    if (!count)
        return impossibleShape(shape);
    const Offset bytes = element.bits < 8 ? (*count * element.bits + 7) / 8 : *count * element.width();
    const OnnxLayout layout{*type, shape, bytes, tensor.item(onnxRawData) && !element.isString(),
                            tensor.integer("data_location") == 1};
    if (layout.isExternal)
        return element.isString()
                   ? Result<OnnxLayout>(Error::invalid(QObject::tr("Strings cannot be external data.")))
                   : layout;
    if (layout.isRaw && tensor.length(onnxRawData) != bytes)
        return misfit(element, shape, bytes, tensor.length(onnxRawData), QObject::tr("bytes"));
    const Count numbers = element.kind == ElementType::Kind::Complex ? 2 * *count
                          : element.bits < 8 && !element.isString()  ? bytes
                                                                     : *count;
    if (!layout.isRaw && tensor.count(type->list) != numbers)
        return misfit(element, shape, numbers, tensor.count(type->list), QObject::tr("values"));
    return layout;
}

std::string onnxRawBytes(const Tensor& source) {
    std::string elements = source.elements(0, source.count());
    const int bits = source.type().bits;
    if (bits >= 8)
        return elements;
    std::string packed((source.count() * bits + 7) / 8, '\0');
    for (Count i = 0; i < source.count(); ++i)
        packed[i * bits / 8] = packElement(packed[i * bits / 8], bits, i, elements[i]);
    return packed;
}

Status replaceOnnxTensor(Edit& edit, const Node& message, const OnnxLayout& layout, const Tensor& source) {
    if (!message.child(onnxRawData) || !message.child("dims"))
        return Error::invalid(QObject::tr("This schema's tensor has other fields than ONNX's."));
    std::vector<Value> values;
    for (const Count size : source.shape())
        values.push_back(Value::ofInteger(ValueType::Int64, size));
    PG_TRY(replaceElements(edit, message.child("dims"), values));
    if (!source.type().isString()) {
        PG_TRY(removeFields(edit, message, std::span(&layout.type.list, 1)));
        return edit.set(message.child(onnxRawData), Value::ofBytes(onnxRawBytes(source)));
    }
    values.clear();
    for (Count i = 0; i < source.count(); ++i)
        values.push_back(Value::ofBytes(source.element(i)));
    return replaceElements(edit, message.child(layout.type.list), values);
}

class OnnxTensorLens final : public Lens, public TensorLens, public CheckLens {
public:
    std::vector<std::string> subjects() const override { return {"onnx.TensorProto"}; }

    Result<TensorPtr> tensor(const Node& message, const QString& file) const override {
        const Fields fields = Fields::ofTensor(message);
        const Result<OnnxLayout> layout = onnxLayoutOf(fields);
        PG_TRY(layout);
        const ElementType& type = *layout->type.element;
        if (layout->isExternal) {
            const Result<Rope> bytes = readOnnxExternalData(fields, file, layout->bytes);
            PG_TRY(bytes);
            return std::make_shared<const Tensor>(type, layout->shape,
                                                  std::make_unique<ByteStorage>(*bytes, type.bits));
        }
        const Tensor::Replace replace = [message, old = *layout](Edit& edit, const Tensor& source) {
            return replaceOnnxTensor(edit, message, old, source);
        };
        if (const Node raw = layout->isRaw ? message.child(onnxRawData) : Node())
            return std::make_shared<const Tensor>(
                type, layout->shape, std::make_unique<ByteStorage>(raw.bytes(), type.bits, raw), replace);
        Result<std::unique_ptr<const TensorStorage>> storage =
            makeListStorage(message, layout->type.list, type, true);
        PG_TRY(storage);
        return std::make_shared<const Tensor>(type, layout->shape, std::move(*storage), replace);
    }

    std::vector<std::string> tensorFields() const override {
        return {"dims",       "data_type", "float_data",  "int32_data", "string_data",
                "int64_data", "raw_data",  "double_data", "uint64_data"};
    }

    void check(const Level& message, const LensCheck& check) const override {
        const Fields tensor(message);
        const Result<OnnxLayout> layout = onnxLayoutOf(tensor);
        if (!layout && layout.error().kind != Error::Kind::NotFound)
            check.warn(tensor.offsetOf("data_type"), layout.error().message);
        if (!layout || !layout->isExternal || check.file.isEmpty())
            return;
        if (const Status status = checkOnnxExternalData(tensor, check.file, layout->bytes); !status)
            check.warn(tensor.offsetOf("data_location"), status.error().message);
    }
};

/// A Constant node and an attribute stand for their tensor.
class OnnxConstantLens final : public Lens, public TensorHolderLens {
public:
    std::vector<std::string> subjects() const override { return {"onnx.NodeProto", "onnx.AttributeProto"}; }

    Node heldTensor(const Node& message) const override {
        const bool isConstant = message.child("op_type").string() == "Constant";
        return (isConstant ? message.child("attribute").at(0) : message).child("t");
    }
};

} // namespace

std::shared_ptr<const Lens> makeOnnxTensorLens() {
    return std::make_shared<const OnnxTensorLens>();
}

std::shared_ptr<const Lens> makeOnnxConstantLens() {
    return std::make_shared<const OnnxConstantLens>();
}

} // namespace pg
