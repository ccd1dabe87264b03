#include "proto/schema/recovery/zip_entries.h"

#include <QtEndian>

#include <zlib.h>

#include <optional>
#include <string>

namespace pg {
namespace {

constexpr std::size_t largestZipEntry = 256 << 20;
constexpr std::size_t zipEndSize = 22;
constexpr std::size_t zipListingSize = 46;
constexpr std::size_t zipLocalHeaderSize = 30;

std::size_t zipShort(std::string_view record, std::size_t at) {
    return qFromLittleEndian<quint16>(record.data() + at);
}

std::size_t zipLong(std::string_view record, std::size_t at) {
    return qFromLittleEndian<quint32>(record.data() + at);
}

std::string_view tailFrom(std::string_view bytes, std::size_t at) {
    return bytes.substr(std::min(at, bytes.size()));
}

std::optional<std::string> inflatedRaw(std::string_view stored, std::size_t size) {
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        return std::nullopt;
    std::string content(size, '\0');
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(stored.data()));
    stream.avail_in = static_cast<uInt>(stored.size());
    stream.next_out = reinterpret_cast<Bytef*>(content.data());
    stream.avail_out = static_cast<uInt>(size);
    const bool isWhole = inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return isWhole ? std::optional(std::move(content)) : std::nullopt;
}

/// `listing` is the entry's record in the central directory.
std::optional<std::string> contentOfZipEntry(std::string_view archive, std::string_view listing) {
    const std::string_view local = tailFrom(archive, zipLong(listing, 42));
    const std::size_t size = zipLong(listing, 24);
    if (local.size() < zipLocalHeaderSize || size > largestZipEntry)
        return std::nullopt;
    const std::string_view stored =
        tailFrom(local, zipLocalHeaderSize + zipShort(local, 26) + zipShort(local, 28))
            .substr(0, zipLong(listing, 20));
    return zipShort(listing, 10) == Z_DEFLATED ? inflatedRaw(stored, size) : std::string(stored);
}

} // namespace

void forEachZipEntry(std::string_view archive, const std::function<bool(std::string_view)>& wants,
                     const std::function<bool(std::string_view)>& visit) {
    const std::string_view end = tailFrom(archive, archive.rfind("PK\5\6"));
    if (end.size() < zipEndSize)
        return;
    std::string_view listing = tailFrom(archive, zipLong(end, 16));
    while (listing.size() >= zipListingSize && listing.starts_with("PK\1\2")) {
        if (wants(listing.substr(zipListingSize, zipShort(listing, 28)))) {
            if (const std::optional<std::string> content = contentOfZipEntry(archive, listing);
                !visit(content.value_or("")))
                return;
        }
        listing = tailFrom(listing, zipListingSize + zipShort(listing, 28) + zipShort(listing, 30) +
                                        zipShort(listing, 32));
    }
}

} // namespace pg
