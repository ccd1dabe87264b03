#include "proto/document/lens/byte_storage.h"

namespace pg {

char unpackElement(char byte, int bitsEach, Count index) {
    return static_cast<char>((static_cast<unsigned char>(byte) >> (index * bitsEach % 8)) &
                             ((1U << bitsEach) - 1));
}

char packElement(char byte, int bitsEach, Count index, char element) {
    const Count shift = index * bitsEach % 8;
    const unsigned mask = ((1U << bitsEach) - 1) << shift;
    return static_cast<char>((static_cast<unsigned char>(byte) & ~mask) |
                             ((static_cast<unsigned char>(element) << shift) & mask));
}

void ByteStorage::read(Count from, Count count, std::string& out) const {
    const Span all = m_bytes.span();
    if (m_bitsEach >= 8) {
        const int width = m_bitsEach / 8;
        all.sub(from * width, (from + count) * width).forEachStretch([&](std::string_view part) {
            out += part;
        });
        return;
    }
    const Offset first = from * m_bitsEach / 8;
    const std::string packed = all.sub(first, ((from + count) * m_bitsEach + 7) / 8).toString();
    for (Count i = from; i < from + count; ++i)
        out += unpackElement(packed[i * m_bitsEach / 8 - first], m_bitsEach, i);
}

Status ByteStorage::write(Edit& edit, Count index, std::string_view element) const {
    const Offset at = index * m_bitsEach / 8;
    std::string bytes(element);
    if (m_bitsEach < 8)
        bytes.front() = packElement(m_bytes.span().byteAt(at), m_bitsEach, index, element.front());
    const Range range{at, at + std::ssize(bytes)};
    return edit.overwrite(m_value, range, std::move(bytes));
}

Status ByteStorage::writeTail(Edit& edit, Count from, std::span<const std::string_view> elements) const {
    std::string bytes = m_bytes.span().prefix(from * m_bitsEach / 8).toString();
    for (const std::string_view element : elements)
        bytes += element;
    return edit.set(m_value, Value::ofBytes(std::move(bytes)));
}

Status StringStorage::write(Edit& edit, Count index, std::string_view element) const {
    std::vector<std::string> strings = m_strings;
    strings[index] = element;
    return m_store(edit, strings);
}

Status StringStorage::writeTail(Edit& edit, Count from, std::span<const std::string_view> elements) const {
    std::vector<std::string> strings(m_strings.begin(), m_strings.begin() + from);
    for (const std::string_view element : elements)
        strings.emplace_back(element);
    return m_store(edit, strings);
}

TensorPtr tensorOfBytes(const ElementType& type, Dimensions shape, Rope bytes) {
    return std::make_shared<const Tensor>(type, std::move(shape),
                                          std::make_unique<ByteStorage>(std::move(bytes), 8 * type.width()));
}

} // namespace pg
