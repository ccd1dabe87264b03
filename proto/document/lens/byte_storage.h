#pragma once

#include "proto/document/lens/tensor.h"

namespace pg {

/// Little-endian numbers side by side, in a bytes value or in a file.
class ByteStorage final : public TensorStorage {
public:
    /// Elements of fewer than eight `bitsEach` share bytes, lowest bits first. `value` is the node that the
    /// bytes are of, and may be null for a read-only tensor.
    ByteStorage(Rope bytes, int bitsEach, Node value = {})
        : m_bytes(std::move(bytes)), m_bitsEach(bitsEach), m_value(std::move(value)) {}

    Count size() const override { return m_bytes.size() * 8 / m_bitsEach; }
    void read(Count from, Count count, std::string& out) const override;
    Status write(Edit& edit, Count index, std::string_view element) const override;
    Status writeTail(Edit& edit, Count from, std::span<const std::string_view> elements) const override;

private:
    Rope m_bytes;
    int m_bitsEach;
    Node m_value;
};

/// Strings that were read out of one bytes value or a file.
class StringStorage final : public TensorStorage {
public:
    /// Stores all the strings again.
    using Store = std::function<Status(Edit&, const std::vector<std::string>&)>;

    explicit StringStorage(std::vector<std::string> strings, Store store = {})
        : m_strings(std::move(strings)), m_store(std::move(store)) {}

    Count size() const override { return std::ssize(m_strings); }
    void read(Count from, Count /*count*/, std::string& out) const override { out += m_strings[from]; }
    Status write(Edit& edit, Count index, std::string_view element) const override;
    Status writeTail(Edit& edit, Count from, std::span<const std::string_view> elements) const override;

private:
    std::vector<std::string> m_strings;
    Store m_store;
};

/// A read-only tensor of numbers that are laid out as ElementType says.
TensorPtr tensorOfBytes(const ElementType& type, Dimensions shape, Rope bytes);

/// One of the elements that share a byte, by its index in the tensor.
char unpackElement(char byte, int bitsEach, Count index);

/// The byte with that element replaced.
char packElement(char byte, int bitsEach, Count index, char element);

} // namespace pg
