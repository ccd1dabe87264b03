#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pg {

/// What a character above ASCII stands for in a literal.
enum class WideCharacters : std::uint8_t {
    Utf8,    ///< Its UTF-8 bytes, as in Go and C++.
    OneByte, ///< The byte with its number, as in Java.
};

struct LiteralRun {
    std::string bytes;
    std::size_t end = 0;         ///< Where the run ends in the source.
    bool endsWithSource = false; ///< Nothing closes it, so the source was cut.
};

/// Reads a constant in the syntax that C-like languages and Python share: quoted pieces with backslash
/// escapes, or a list of hexadecimal bytes. Pieces are joined across white space, comments, `+`, `,` and `.`.
/// `start` is at the first quote or number. Stops early once there are `most` bytes.
LiteralRun readLiteralRun(std::string_view source, std::size_t start, WideCharacters wide,
                          std::size_t most = std::string::npos);

} // namespace pg
