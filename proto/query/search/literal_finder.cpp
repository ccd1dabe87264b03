#include "proto/query/search/literal_finder.h"
#include "proto/syntax/byte_search.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace pg {
namespace {

constexpr char caseBit = 0x20;

char lowerAscii(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c | caseBit) : c;
}

} // namespace

LiteralFinder::LiteralFinder(std::string literal, bool ignoresCase)
    : m_literal(std::move(literal)), m_ignoresCase(ignoresCase) {
    if (ignoresCase)
        std::ranges::transform(m_literal, m_literal.begin(), lowerAscii);
}

bool LiteralFinder::isAt(const char* text) const {
    if (!m_ignoresCase)
        return std::string_view(text, size()) == m_literal;
    return std::equal(m_literal.begin(), m_literal.end(), text,
                      [](char wanted, char c) { return wanted == lowerAscii(c); });
}

std::size_t LiteralFinder::findIn(std::string_view text) const {
    if (text.size() < size())
        return std::string_view::npos;
    const std::size_t starts = text.size() - size() + 1;
    const std::size_t middle = size() / 2;
    const std::size_t last = size() - 1;
    const auto probe = [&](std::size_t i) { return static_cast<char>(m_literal[i] | caseBit); };
    const std::array probes{probe(0), probe(middle), probe(last)};

    // Three bytes are probed for a block of starts at once, in a loop that every compiler vectorises.
    constexpr std::size_t block = 256;
    std::size_t at = 0;
    for (; at + block <= starts; at += block) {
        const char* const bytes = text.data() + at;
        std::array<char, block> misses; // NOLINT(*-member-init): filled at once.
        for (std::size_t i = 0; i < block; ++i)
            misses[i] = static_cast<char>(((bytes[i] | caseBit) ^ probes[0]) |
                                          ((bytes[i + middle] | caseBit) ^ probes[1]) |
                                          ((bytes[i + last] | caseBit) ^ probes[2]));
        const std::string_view marks(misses.data(), block);
        for (std::size_t i = marks.find('\0'); i < block; i = marks.find('\0', i + 1)) {
            if (isAt(bytes + i))
                return at + i;
        }
    }
    const auto isCandidate = [&](const auto& byte) {
        return ((byte(0) | caseBit) == static_cast<unsigned char>(probes[0])) &
               ((byte(last) | caseBit) == static_cast<unsigned char>(probes[2]));
    };
    const char* const limit = text.data() + starts;
    for (const char* next = text.data() + at; (next = findWhere(next, limit, isCandidate)) != limit; ++next) {
        if (isAt(next))
            return next - text.data();
    }
    return std::string_view::npos;
}

} // namespace pg
