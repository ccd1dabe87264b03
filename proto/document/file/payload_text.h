#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pg {

/// How bytes are spelt as text, in enough detail to spell edited bytes the same way.
struct PayloadStyle {
    enum class Form : std::uint8_t { Hex, Decimal, Xxd, HexDump, Base64, Escaped };

    Form form = Form::Hex;
    std::string opening;   ///< All that comes before the first byte, such as `b'` or `{`.
    std::string closing;   ///< All that comes after the last.
    std::string prefix;    ///< Before each group of hex digits: "0x" or nothing.
    std::string separator; ///< Between groups.
    std::string lineBreak = "\n";
    std::size_t perGroup = 0; ///< In bytes; 0 for one group.
    std::size_t perLine = 0;  ///< In bytes, or for base64 in characters; 0 for one line.
    std::size_t size = 0;     ///< Of the bytes that were read, which an array's declaration may state.
    char quote = '\0';
    bool isUpperCase = false;
    bool isSigned = false;
    bool isUrlSafe = false;
    bool isPadded = true;
    bool hasHexEscapes = false;
};

struct Payload {
    std::string bytes;
    PayloadStyle style;
};

/// The output of `xxd`, `hexdump -C`, `od -Ax -tx1` or Wireshark.
std::optional<Payload> decodeHexDump(std::string_view text);

/// Hex digits with any usual separators and prefixes, or an array of bytes as a program prints or declares
/// it.
std::optional<Payload> decodeHex(std::string_view text);

/// Either alphabet, wrapped or not, padded or not, and in separately padded pieces as gRPC-Web sends it.
std::optional<Payload> decodeBase64(std::string_view text);

/// A string literal of C or Python, in one or more pieces, or its escapes without the quotes.
std::optional<Payload> decodeEscaped(std::string_view text);

std::string encodePayload(std::string_view bytes, const PayloadStyle& style);

/// For the clipboard: "08 01", and "CAE=".
std::string toHexText(std::string_view bytes);
std::string toBase64Text(std::string_view bytes);

} // namespace pg
