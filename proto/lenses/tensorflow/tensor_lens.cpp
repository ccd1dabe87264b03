#include "proto/document/lens.h"
#include "proto/document/lens/byte_storage.h"
#include "proto/document/lens/check_lens.h"
#include "proto/io/varint.h"
#include "proto/lenses/support/list_storage.h"
#include "proto/lenses/support/nodes.h"
#include "proto/lenses/tensorflow/types.h"

namespace pg {
namespace {

constexpr std::string_view tfContent = "tensor_content";
constexpr std::string_view tfFloat8s = "float8_val";

struct TfLayout {
    TfDataType type;
    Dimensions shape;
    Count count = 0;
    bool isInContent = false;
};

Result<TfLayout> tfLayoutOf(const Fields& tensor) {
    const std::optional<TfDataType> type = TfDataType::of(tensor.integer("dtype"));
    if (!type)
        return Error{Error::Kind::NotFound, QObject::tr("This tensor's dtype has no values to show.")};
    Dimensions shape = tfDimensions(tensor.message("tensor_shape"));
    const std::optional<Count> count = elementCount(shape);
    if (!count)
        return impossibleShape(shape);
    const Offset length = tensor.length(tfContent);
    const Count needed = *count * type->element->width();
    if (length > 0 && !type->element->isString() && length != needed)
        return misfit(*type->element, shape, needed, length, QObject::tr("bytes"));
    return TfLayout{*type, std::move(shape), *count, length > 0};
}

Error misfitStrings(const TfLayout& layout) {
    return Error::invalid(
        QObject::tr("The tensor's data does not fit its shape: it is not %1 strings.").arg(layout.count));
}

Status storeTfStrings(Edit& edit, const Node& content, const std::vector<std::string>& strings) {
    std::string bytes;
    for (const std::string& string : strings)
        appendVarint(bytes, string.size());
    for (const std::string& string : strings)
        bytes += string;
    return edit.set(content, Value::ofBytes(std::move(bytes)));
}

Result<std::unique_ptr<const TensorStorage>> tfStorageOf(const Node& message, const TfLayout& layout) {
    using Storage = std::unique_ptr<const TensorStorage>;
    const ElementType& type = *layout.type.element;
    const bool isInBytes = layout.isInContent || layout.type.list == tfFloat8s;
    const Node bytes = isInBytes ? message.child(layout.isInContent ? tfContent : tfFloat8s) : Node();
    if (!bytes)
        return makeListStorage(message, layout.type.list, type);
    if (!type.isString())
        return Storage(std::make_unique<ByteStorage>(bytes.bytes(), 8 * type.width(), bytes));
    std::optional<std::vector<std::string>> strings = splitTfStrings(bytes.string(), layout.count);
    if (!strings)
        return misfitStrings(layout);
    return Storage(std::make_unique<StringStorage>(std::move(*strings), [bytes](Edit& edit, const auto& all) {
        return storeTfStrings(edit, bytes, all);
    }));
}

Status replaceTfTensor(Edit& edit, const Node& message, const TfLayout& layout, const Tensor& source) {
    if (!message.child(tfContent) || !message.child("tensor_shape"))
        return Error::invalid(QObject::tr("This schema's tensor has other fields than TensorFlow's."));
    if (source.shape() != layout.shape) {
        std::string text;
        for (const Count size : source.shape())
            text += "dim { size: " + std::to_string(size) + " }\n";
        PG_TRY(edit.setFromText(message.child("tensor_shape"), text));
    }
    if (!source.type().isString()) {
        PG_TRY(removeFields(edit, message, std::span(&layout.type.list, 1)));
        return edit.set(message.child(tfContent), Value::ofBytes(source.elements(0, source.count())));
    }
    std::vector<Value> strings;
    for (Count i = 0; i < source.count(); ++i)
        strings.push_back(Value::ofBytes(source.element(i)));
    PG_TRY(removeFields(edit, message, std::span(&tfContent, 1)));
    return replaceElements(edit, message.child(layout.type.list), strings);
}

Status checkTfTensor(const Fields& tensor) {
    const Result<TfLayout> layout = tfLayoutOf(tensor);
    if (!layout)
        return layout.error().kind == Error::Kind::NotFound ? Status() : layout.error();
    const ElementType& type = *layout->type.element;
    if (layout->isInContent)
        return !type.isString() || splitTfStrings(tensor.string(tfContent), layout->count)
                   ? Status()
                   : misfitStrings(*layout);
    const Count found =
        layout->type.list == tfFloat8s ? tensor.length(tfFloat8s) : tensor.count(layout->type.list);
    const Count parts = type.kind == ElementType::Kind::Complex ? 2 : 1;
    if (found > layout->count * parts || found % parts != 0)
        return misfit(type, layout->shape, layout->count * parts, found, QObject::tr("values"));
    return {};
}

class TfTensorLens final : public Lens, public TensorLens, public CheckLens {
public:
    std::vector<std::string> subjects() const override { return inTfPackages({"TensorProto"}); }

    Result<TensorPtr> tensor(const Node& message, const QString& /*file*/) const override {
        const Result<TfLayout> layout = tfLayoutOf(Fields::ofTensor(message));
        PG_TRY(layout);
        Result<std::unique_ptr<const TensorStorage>> storage = tfStorageOf(message, *layout);
        PG_TRY(storage);
        const auto replace = [message, old = *layout](Edit& edit, const Tensor& source) {
            return replaceTfTensor(edit, message, old, source);
        };
        return std::make_shared<const Tensor>(*layout->type.element, layout->shape, std::move(*storage),
                                              replace);
    }

    std::vector<std::string> tensorFields() const override {
        return {"dtype",      "tensor_shape", "tensor_content", "half_val",     "float_val",
                "double_val", "int_val",      "string_val",     "scomplex_val", "int64_val",
                "bool_val",   "dcomplex_val", "uint32_val",     "uint64_val",   "float8_val"};
    }

    void check(const Level& message, const LensCheck& check) const override {
        const Fields tensor(message);
        if (const Status status = checkTfTensor(tensor); !status)
            check.warn(tensor.offsetOf("tensor_shape"), status.error().message);
    }
};

/// A Const node and an attribute stand for their tensor.
class TfConstantLens final : public Lens, public TensorHolderLens {
public:
    std::vector<std::string> subjects() const override { return inTfPackages({"NodeDef", "AttrValue"}); }

    Node heldTensor(const Node& message) const override {
        const Node attributes = message.child("attr");
        return (attributes ? valueAt(attributes, "value") : message).child("tensor");
    }
};

} // namespace

std::shared_ptr<const Lens> makeTfTensorLens() {
    return std::make_shared<const TfTensorLens>();
}

std::shared_ptr<const Lens> makeTfConstantLens() {
    return std::make_shared<const TfConstantLens>();
}

} // namespace pg
