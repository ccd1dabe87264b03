#include "proto/lenses/tensorflow/checkpoint_slices.h"

#include "proto/lenses/support/nodes.h"

#include <bit>

namespace pg {
namespace {

// The parts of a key are spelt so that keys sort as their parts do.

void appendOrderedCount(std::string& key, std::uint64_t count) {
    const int size = (static_cast<int>(std::bit_width(count)) + 7) / 8;
    key += static_cast<char>(size);
    for (int i = size - 1; i >= 0; --i)
        key += static_cast<char>(count >> (8 * i));
}

void appendOrderedString(std::string& key, std::string_view text) {
    for (const char c : text) {
        key += c;
        if (c == '\0' || c == '\xff')
            key += static_cast<char>(~c);
    }
    key += {'\0', '\1'};
}

/// Big-endian two's complement in as few bytes as leave a bit of each spare. Those bits come first, inverted.
void appendOrderedNumber(std::string& key, std::int64_t number) {
    const auto magnitude = static_cast<std::uint64_t>(number < 0 ? ~number : number);
    const int size = static_cast<int>(std::bit_width(magnitude)) / 7 + 1;
    for (int i = 0; i < size; ++i) {
        const int spareBits = std::clamp(size - 8 * i, 0, 8);
        key += static_cast<char>((number >> std::min(63, 8 * (size - 1 - i))) ^ (0xff00 >> spareBits));
    }
}

Count sliceEnd(const StoredSlice& slice, std::size_t axis) {
    return slice.start[axis] + slice.values->shape()[axis];
}

bool liesWithinShape(const StoredSlice& slice, const Dimensions& shape) {
    if (slice.start.size() != shape.size() || slice.values->shape().size() != shape.size())
        return false;
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        if (slice.start[axis] < 0 || slice.start[axis] > shape[axis] || sliceEnd(slice, axis) > shape[axis])
            return false;
    return true;
}

bool slicesOverlap(const StoredSlice& one, const StoredSlice& other) {
    for (std::size_t axis = 0; axis < one.start.size(); ++axis)
        if (std::max(one.start[axis], other.start[axis]) >=
            std::min(sliceEnd(one, axis), sliceEnd(other, axis)))
            return false;
    return true;
}

class SlicedStorage final : public TensorStorage {
public:
    SlicedStorage(Dimensions shape, std::vector<StoredSlice> slices)
        : m_shape(std::move(shape)), m_slices(std::move(slices)) {}

    Count size() const override { return elementCount(m_shape).value_or(0); }

    void read(Count from, Count count, std::string& out) const override {
        std::size_t slice = 0;
        for (const Count end = from + count; from < end;) {
            Range run = runIn(m_slices[slice], from);
            while (run.empty()) {
                slice = (slice + 1) % m_slices.size();
                run = runIn(m_slices[slice], from);
            }
            const Tensor& values = *m_slices[slice].values;
            const Count taken = std::min(run.size(), end - from);
            out += values.type().isString() ? values.element(run.begin) : values.elements(run.begin, taken);
            from += taken;
        }
    }

private:
    /// The slice's own elements that are the whole's from `index` on, without a gap. Empty if it lacks that
    /// one.
    Range runIn(const StoredSlice& slice, Count index) const {
        Count own = 0;
        Count stride = 1;
        Count runLength = 0;
        for (std::size_t axis = m_shape.size(); axis-- > 0; index /= m_shape[axis]) {
            const Count length = slice.values->shape()[axis];
            const Count place = index % m_shape[axis] - slice.start[axis];
            if (place < 0 || place >= length)
                return {};
            own += place * stride;
            stride *= length;
            if (runLength == 0 && length < m_shape[axis])
                runLength = stride - own;
        }
        return {own, runLength > 0 ? own + runLength : stride};
    }

    Dimensions m_shape;
    std::vector<StoredSlice> m_slices;
};

} // namespace

VariableSlice VariableSlice::of(const Node& slice) {
    VariableSlice block;
    for (const Node& extent : elementsOf(slice.child("extent"))) {
        block.start.push_back(extent.child("start").integer());
        block.length.push_back(extent.child("length").isPresent() ? extent.child("length").integer() : -1);
    }
    return block;
}

std::string VariableSlice::keyFor(std::string_view variable) const {
    std::string key;
    appendOrderedCount(key, 0);
    appendOrderedString(key, variable);
    appendOrderedCount(key, start.size());
    for (std::size_t axis = 0; axis < start.size(); ++axis) {
        appendOrderedNumber(key, start[axis]);
        appendOrderedNumber(key, length[axis]);
    }
    return key;
}

TensorPtr joinSlices(const ElementType& type, const Dimensions& shape, std::vector<StoredSlice> slices) {
    Count covered = 0;
    for (auto slice = slices.begin(); slice != slices.end(); ++slice) {
        const auto overlaps = [&](const StoredSlice& earlier) { return slicesOverlap(earlier, *slice); };
        if (&slice->values->type() != &type || !liesWithinShape(*slice, shape) ||
            std::any_of(slices.begin(), slice, overlaps))
            return nullptr;
        covered += slice->values->count();
    }
    if (covered != elementCount(shape))
        return nullptr;
    return std::make_shared<const Tensor>(type, shape,
                                          std::make_unique<SlicedStorage>(shape, std::move(slices)));
}

} // namespace pg
