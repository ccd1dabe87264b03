#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace pg {

constexpr int maxVarintSize = 10;
constexpr int maxTagOrLengthSize = 5;

/// The number of bytes read; 0 when the varint does not end within the bytes or within `most` of them.
inline int readVarint(std::string_view bytes, std::uint64_t& value, int most = maxVarintSize) {
    if (!bytes.empty() && static_cast<unsigned char>(bytes[0]) < 0x80) [[likely]] {
        value = static_cast<unsigned char>(bytes[0]);
        return 1;
    }
    std::uint64_t sum = 0;
    const int limit = static_cast<int>(std::min<std::size_t>(bytes.size(), most));
    for (int i = 0; i < limit; ++i) {
        const std::uint64_t byte = static_cast<unsigned char>(bytes[i]);
        sum |= (byte & 0x7f) << (7 * i);
        if (byte < 0x80) {
            value = sum;
            return i + 1;
        }
    }
    return 0;
}

constexpr int varintSize(std::uint64_t value) {
    return (static_cast<int>(std::bit_width(value | 1)) + 6) / 7;
}

/// Pads to `width` bytes when the value needs fewer.
inline void appendVarint(std::string& out, std::uint64_t value, int width = 1) {
    for (; value >= 0x80 || width > 1; value >>= 7, --width)
        out += static_cast<char>(value | 0x80);
    out += static_cast<char>(value);
}

/// A varint to stand in for `old`: as wide as it if that was padded, and otherwise as short as can be.
inline std::string replacementVarint(std::uint64_t value, std::string_view old) {
    const bool padded = old.size() > 1 && old.back() == 0;
    std::string bytes;
    appendVarint(bytes, value, padded ? static_cast<int>(old.size()) : 1);
    return bytes;
}

} // namespace pg
