#include "proto/document/lens/tensor.h"

#include "proto/document/lens/byte_storage.h"
#include "proto/document/lens/float_run.h"
#include "proto/document/lens/skills.h"

#include <cmath>

namespace pg {
namespace {

/// A binary message cannot hold more.
constexpr Count mostTensorBytes = (Count{1} << 31) - 1;

Error readOnlyRefusal() {
    return Error::refused(QObject::tr("These values are kept in another file, and are read-only."));
}

Status checkFitsInMessage(const ElementType& type, Count count) {
    if (count * std::max(1, type.width()) <= mostTensorBytes)
        return {};
    return Error{Error::Kind::Limit,
                 QObject::tr("Written out, the tensor would take more than 2 GiB, which is "
                             "more than a message can hold.")};
}

/// Floats round to the nearest; anything else must be exact.
Result<std::string> convertElement(const ElementType& from, std::string_view element, const ElementType& to) {
    if (from.isInteger() && to.isInteger())
        return to.parse(from.kind == ElementType::Kind::Bool ? std::to_string(from.toBits(element))
                                                             : from.format(element));
    if (from.kind == ElementType::Kind::Complex)
        return to.parse(from.format(element));
    const double number = from.approximate(element);
    if (to.kind == ElementType::Kind::Float && to.bits == 32 &&
        std::abs(number) <= std::numeric_limits<float>::max())
        return to.fromBits(Value::ofFloat(static_cast<float>(number)).bits);
    const ElementType& wide = *ElementType::named("float64");
    Result<std::string> converted = to.parse(wide.format(wide.fromBits(Value::ofDouble(number).bits)));
    if (converted && std::isfinite(number) && !std::isfinite(to.approximate(*converted)))
        return Error::invalid(QObject::tr("%1 is too large for the tensor's type.").arg(number));
    return converted;
}

Result<std::string> convertElements(const Tensor& source, const ElementType& to, Progress& progress) {
    const std::string elements = source.elements(0, source.count());
    const int width = source.type().width();
    std::string converted;
    for (Count i = 0; i < source.count(); ++i) {
        if (progress.isCancelled())
            return Error::cancelled();
        const Result<std::string> element =
            convertElement(source.type(), std::string_view(elements).substr(i * width, width), to);
        if (!element)
            return Error::invalid(
                QObject::tr("Element %1: %2").arg(source.describeIndex(i), element.error().message));
        converted += *element;
    }
    return converted;
}

} // namespace

std::optional<Count> elementCount(const Dimensions& shape) {
    constexpr Count most = Count{1} << 56;
    Count product = 1;
    for (const Count size : shape) {
        if (size < 0 || size > most / product)
            return std::nullopt;
        product *= std::max<Count>(size, 1);
    }
    return std::ranges::count(shape, 0) > 0 ? 0 : product;
}

QString describeShape(const Dimensions& shape) {
    QStringList sizes;
    for (const Count size : shape)
        sizes << (size < 0 ? QStringLiteral("?") : QString::number(size));
    return '[' + sizes.join(',') + ']';
}

Status TensorStorage::write(Edit& /*edit*/, Count /*index*/, std::string_view /*element*/) const {
    return readOnlyRefusal();
}

Status TensorStorage::writeTail(Edit& /*edit*/, Count /*from*/,
                                std::span<const std::string_view> /*elements*/) const {
    return readOnlyRefusal();
}

Tensor::Tensor(const ElementType& type, Dimensions shape, std::unique_ptr<const TensorStorage> storage,
               Replace replace)
    : m_type(type), m_shape(std::move(shape)), m_storage(std::move(storage)), m_replace(std::move(replace)),
      m_count(elementCount(m_shape).value_or(0)), m_stored(std::min(m_count, m_storage->size())) {}

QString Tensor::describe() const {
    return QString::fromStdString(std::string(m_type.name)) + describeShape(m_shape);
}

std::string Tensor::element(Count index) const {
    std::string element(m_stored == 0 ? m_type.width() : 0, '\0');
    if (m_stored > 0)
        m_storage->read(std::min(index, m_stored - 1), 1, element);
    return element;
}

std::string Tensor::elements(Count from, Count count) const {
    std::string out;
    out.reserve(count * m_type.width());
    const Count stored = std::clamp<Count>(m_stored - from, 0, count);
    if (stored > 0)
        m_storage->read(from, stored, out);
    const std::string filler = stored < count ? element(m_stored) : std::string();
    for (Count i = stored; i < count; ++i)
        out += filler;
    return out;
}

QString Tensor::describeIndex(Count index) const {
    Dimensions indexes(m_shape.size());
    for (std::size_t axis = m_shape.size(); axis-- > 0 && m_count > 0; index /= m_shape[axis])
        indexes[axis] = index % m_shape[axis];
    return describeShape(indexes);
}

Status Tensor::set(Edit& edit, Count index, std::string_view element) const {
    if (isReadOnly())
        return readOnlyRefusal();
    if (element == this->element(index))
        return {};
    if (index + 1 < m_stored || m_stored == m_count)
        return m_storage->write(edit, index, element);
    return setInRepeatedTail(edit, index, element);
}

/// Spells the tail out as far as the element, and then once more, so that the old value goes on repeating.
Status Tensor::setInRepeatedTail(Edit& edit, Count index, std::string_view element) const {
    constexpr Count mostAppendedNumbers = 10000;
    constexpr Count mostAppendedStrings = 1000000;
    const Count added = std::min(index + 2, m_count) - m_stored;
    if (m_type.isString() && added > mostAppendedStrings)
        return Error{Error::Kind::Limit, QObject::tr("This would spell out more than a million strings.")};
    if (!m_type.isString() && added > mostAppendedNumbers) {
        PG_TRY(checkFitsInMessage(m_type, m_count));
        std::string all = elements(0, m_count);
        all.replace(index * element.size(), element.size(), element);
        return m_replace(edit, *tensorOfBytes(m_type, m_shape, Rope(std::move(all))));
    }
    const std::string filler = this->element(m_stored);
    const Count from = std::min(index, m_stored);
    std::vector<std::string_view> tail(m_stored + added - from, filler);
    tail[index - from] = element;
    return m_storage->writeTail(edit, from, tail);
}

Status Tensor::assign(Edit& edit, const Tensor& source, Progress& progress) const {
    if (isReadOnly())
        return readOnlyRefusal();
    if (m_type.isString() != source.type().isString())
        return Error::invalid(
            QObject::tr("A %1 tensor cannot take %2 values.").arg(describe(), source.describe()));
    PG_TRY(checkFitsInMessage(m_type, source.count()));
    if (&source.type() == &m_type)
        return m_replace(edit, source);
    Result<std::string> converted = convertElements(source, m_type, progress);
    PG_TRY(converted);
    return m_replace(edit, *tensorOfBytes(m_type, source.shape(), Rope(std::move(*converted))));
}

Node tensorNodeOf(const Node& node) {
    if (!node || !node.isPresent())
        return {};
    if (node.hasFields() && lensOf<TensorLens>(node))
        return node;
    if (const auto* holder = node.hasFields() ? lensOf<TensorHolderLens>(node) : nullptr)
        return tensorNodeOf(holder->heldTensor(node));
    const Node owner = node.isElement() ? Node() : node.parent();
    const auto* lens = owner && node.field() && !node.field()->message ? lensOf<TensorLens>(owner) : nullptr;
    const bool isValues = lens && (node.hasElements() || node.field()->type == ValueType::Bytes);
    return isValues ? owner : Node();
}

bool opensInPlace(const Node& message) {
    return longFloatRunIn(message.body()).has_value();
}

Result<TensorPtr> openTensor(const Node& node, const QString& file) {
    const Node message = tensorNodeOf(node);
    Result<TensorPtr> tensor = message ? lensOf<TensorLens>(message)->tensor(message, file)
                                       : Error::invalid(QObject::tr("This is not a tensor."));
    if (tensor)
        return tensor;
    Error error = tensor.error();
    error.where.path = QString::fromStdString((message ? message : node).path());
    return error;
}

} // namespace pg
