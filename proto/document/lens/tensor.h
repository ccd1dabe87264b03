#pragma once

#include "proto/document/edit/edit.h"
#include "proto/document/lens/element_type.h"

namespace pg {

using Dimensions = std::vector<Count>;

/// The number of elements; nothing for a negative size or more than 2^56 of them.
std::optional<Count> elementCount(const Dimensions& shape);

/// Such as "[2,?,3]".
QString describeShape(const Dimensions& shape);

/// Where a tensor's elements are, in row-major order. Immutable and thread-safe.
class TensorStorage {
public:
    virtual ~TensorStorage() = default;

    /// How many elements it holds.
    virtual Count size() const = 0;

    /// Appends numbers as ElementType lays them out, or one string.
    virtual void read(Count from, Count count, std::string& out) const = 0;

    /// Replaces one element and nothing else. Unless it is overridden this refuses, and so does writeTail().
    virtual Status write(Edit& edit, Count index, std::string_view element) const;

    /// Replaces the elements from `from` on, which is size() at most, by at least as many.
    virtual Status writeTail(Edit& edit, Count from, std::span<const std::string_view> elements) const;
};

/// An array of any rank, read in place. Immutable and thread-safe. Where the storage holds fewer elements
/// than the shape, the last one repeats, or zero if there is none.
class Tensor {
public:
    /// Gives the tensor's message the shape and the elements of another tensor of the same type.
    using Replace = std::function<Status(Edit&, const Tensor& source)>;

    /// elementCount() must accept the shape. Without `replace` it is read-only.
    Tensor(const ElementType& type, Dimensions shape, std::unique_ptr<const TensorStorage> storage,
           Replace replace = {});

    const ElementType& type() const { return m_type; }
    const Dimensions& shape() const { return m_shape; }
    Count count() const { return m_count; }

    /// The elements from this index on all equal the one before.
    Count distinctCount() const { return std::min(m_count, std::max<Count>(m_stored, 1)); }

    /// Such as "float32[2,3]".
    QString describe() const;

    std::string element(Count index) const;

    /// Numbers only.
    std::string elements(Count from, Count count) const;

    /// One index for each axis, such as "[0,2]".
    QString describeIndex(Count index) const;

    bool isReadOnly() const { return !m_replace; }

    /// Changes one element; every other keeps its value.
    Status set(Edit& edit, Count index, std::string_view element) const;

    /// Takes the shape and the values of another tensor, converted to this type. Refuses values that do not
    /// fit.
    Status assign(Edit& edit, const Tensor& source, Progress& progress = Progress::unwatched()) const;

private:
    Status setInRepeatedTail(Edit& edit, Count index, std::string_view element) const;

    const ElementType& m_type;
    Dimensions m_shape;
    std::unique_ptr<const TensorStorage> m_storage;
    Replace m_replace;
    Count m_count;
    Count m_stored;
};

using TensorPtr = std::shared_ptr<const Tensor>;

/// A skill: reads a message as a tensor.
class TensorLens {
public:
    virtual ~TensorLens() = default;

    /// `file` is the document's, for values that are kept beside it; it may be empty.
    virtual Result<TensorPtr> tensor(const Node& message, const QString& file) const = 0;

    /// The fields that hold the type, the shape and the values.
    virtual std::vector<std::string> tensorFields() const = 0;
};

/// A skill: knows the one tensor that a message stands for, as a constant's node does.
class TensorHolderLens {
public:
    virtual ~TensorHolderLens() = default;

    /// Null when it holds none.
    virtual Node heldTensor(const Node& message) const = 0;
};

/// The tensor's message that a node is, stands for, or keeps the values of; otherwise null. Quick.
Node tensorNodeOf(const Node& node);

/// Whether opening a tensor's message will read its numbers in place, and so needs no scan of its level.
/// Quick.
bool opensInPlace(const Node& message);

/// Opens tensorNodeOf(node). It may scan, so the window calls it in a job.
Result<TensorPtr> openTensor(const Node& node, const QString& file);

} // namespace pg
