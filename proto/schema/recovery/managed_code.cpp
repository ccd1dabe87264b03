#include "proto/schema/recovery/managed_code.h"

#include <QtEndian>

#include <array>

namespace pg {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t classHeaderSize = 10;

/// Modified UTF-8, where the characters up to 255 take one or two bytes.
void appendNarrowed(std::string& out, std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool isPair = (text[i] & 0xfc) == 0xc0 && i + 1 < text.size();
        out += isPair ? static_cast<char>((text[i] & 3) << 6 | (text[i + 1] & 0x3f)) : text[i];
        i += isPair ? 1 : 0;
    }
}

/// The heap of user strings, which the metadata's header lists as "#US".
std::string_view userStringsOf(std::string_view assembly) {
    constexpr std::size_t longestMetadataHeader = 512;
    const std::size_t root =
        assembly.starts_with("MZ") ? assembly.find("BSJB\1\0\1\0"sv) : std::string_view::npos;
    if (root == std::string_view::npos)
        return {};
    const std::string_view metadata = assembly.substr(root);
    const std::size_t name = metadata.substr(0, longestMetadataHeader).find("#US\0"sv);
    if (name == std::string_view::npos)
        return {};
    const auto offset = qFromLittleEndian<quint32>(metadata.data() + name - 8);
    return offset < metadata.size()
               ? metadata.substr(offset, qFromLittleEndian<quint32>(metadata.data() + name - 4))
               : ""sv;
}

/// An entry is a length of 1, 2 or 4 bytes, UTF-16, and one more byte. Only ASCII matters here.
std::string userStringAt(std::string_view heap, std::size_t offset) {
    if (offset + 4 > heap.size())
        return {};
    const auto first = static_cast<unsigned char>(heap[offset]);
    const std::size_t width = 1U << std::max(0, (first >> 6) - 1);
    const std::size_t length =
        (qFromBigEndian<quint32>(heap.data() + offset) & (width == 1 ? 0x7fffffffU : 0x3fffffffU)) >>
        (32 - 8 * width);
    if (length > heap.size() - offset - width)
        return {};
    const std::string_view entry = heap.substr(offset + width, length);
    std::string text;
    for (std::size_t i = 0; i + 1 < entry.size() && entry[i + 1] == '\0'; i += 2)
        text += entry[i];
    return text;
}

} // namespace

/// A universal Mach-O has the same magic, followed by a small count where a class has its version.
bool isJavaClass(std::string_view bytes) {
    constexpr quint16 firstClassVersion = 45;
    return bytes.size() >= classHeaderSize && bytes.starts_with("\xca\xfe\xba\xbe") &&
           qFromBigEndian<quint16>(bytes.data() + 6) >= firstClassVersion;
}

std::string stringsOfJavaClass(std::string_view bytes) {
    // The size of each kind of constant, by its tag. Text (1) adds its length; long and double (5, 6) count
    // twice.
    static constexpr std::array<std::size_t, 21> sizes{0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5,
                                                       5, 5, 0, 0, 4, 3, 5, 5, 3, 3};
    const int count = qFromBigEndian<quint16>(bytes.data() + classHeaderSize - 2);
    std::string strings;
    std::size_t at = classHeaderSize;
    for (int index = 1; index < count && at + 3 <= bytes.size(); ++index) {
        const auto tag = static_cast<unsigned char>(bytes[at]);
        if (tag >= sizes.size() || sizes[tag] == 0)
            break;
        const std::size_t length = tag == 1 ? qFromBigEndian<quint16>(bytes.data() + at + 1) : 0;
        appendNarrowed(strings, bytes.substr(at + 3, length));
        at += sizes[tag] + length;
        index += tag == 5 || tag == 6 ? 1 : 0;
    }
    return strings;
}

// The heap holds equal strings once, so their order comes from the instructions that load them: 72, an offset
// of three bytes, 70.
std::vector<std::string> stringRowsOfAssembly(std::string_view bytes) {
    constexpr std::size_t loadSize = 5;
    constexpr std::size_t longestGapInRow = 7; // Storing one element of an array and numbering the next.
    const std::string_view heap = userStringsOf(bytes);
    std::vector<std::string> rows;
    std::size_t previousEnd = 0;
    std::size_t total = 0;
    for (std::size_t at = 0; !heap.empty() && at + loadSize <= bytes.size() && total <= 8 * bytes.size();
         ++at) {
        if (bytes[at] != '\x72' || bytes[at + 4] != '\x70')
            continue;
        const std::string text =
            userStringAt(heap, qFromLittleEndian<quint32>(bytes.data() + at + 1) & 0xffffff);
        if (text.empty())
            continue;
        if (rows.empty() || at > previousEnd + longestGapInRow)
            rows.emplace_back();
        rows.back() += text;
        total += text.size();
        previousEnd = at + loadSize;
        at = previousEnd - 1;
    }
    return rows;
}

} // namespace pg
