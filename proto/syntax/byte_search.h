#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace pg {

/// The first place before `limit` that passes a test, or `limit`. The test gets `at`, where `at(n)` is the
/// byte `n` further on, and must join its comparisons with `|` and `&`: where the compiler has vectors, it is
/// asked about sixteen places at once.
template <typename Test>
const char* findWhere(const char* next, const char* limit, const Test& test) {
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    using Bytes = unsigned char __attribute__((vector_size(16)));
    const auto sixteenAt = [&](std::size_t ahead) {
        Bytes bytes;
        std::memcpy(&bytes, next + ahead, sizeof bytes);
        return bytes;
    };
    for (; limit - next >= 16; next += 16) {
        const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(test(sixteenAt));
        if ((low | high) != 0)
            return next + (low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8;
    }
#endif
    while (next < limit && !test([&](std::size_t ahead) { return static_cast<unsigned char>(next[ahead]); }))
        ++next;
    return next;
}

/// The first of some ASCII characters before `limit`, or `limit`.
template <char... wanted>
const char* findAnyOf(const char* next, const char* limit) {
    return findWhere(next, limit, [](const auto& at) { return (... | (at(0) == wanted)); });
}

} // namespace pg
