#include "proto/lenses/tensorflow/sorted_table.h"

#include "proto/io/varint.h"
#include "proto/syntax/framing.h"

#include <QtEndian>

namespace pg {
namespace {

using TableEntries = std::map<std::string, std::string>;

Error damagedTable() {
    return Error::invalid(QObject::tr("The checkpoint's index is damaged."));
}

/// A malformed one reads as more than any file holds.
std::uint64_t takeVarint(std::string_view& bytes) {
    std::uint64_t value = 0;
    const int size = readVarint(bytes, value);
    bytes.remove_prefix(size);
    return size > 0 ? value : std::numeric_limits<std::uint64_t>::max();
}

/// The entries of the block that a handle points to, without its restart points.
Result<std::string> readTableBlock(const Rope& file, std::string_view handle, Offset& budget) {
    constexpr std::uint64_t trailerSize = 5;
    const std::uint64_t offset = takeVarint(handle);
    const std::uint64_t size = takeVarint(handle);
    const auto available = static_cast<std::uint64_t>(file.size());
    if (offset > available || size > available || size < 4 || offset + size + trailerSize > available)
        return damagedTable();
    budget -= static_cast<Offset>(size);
    if (budget < 0)
        return damagedTable();
    const Span checked = file.span().sub(static_cast<Offset>(offset), static_cast<Offset>(offset + size + 1));
    std::string block = file.span().sub(checked.begin, checked.end + 4).toString();
    if (qFromLittleEndian<quint32>(&block[size + 1]) != maskedCrc32c(checked))
        return damagedTable();
    if (block[size] != 0)
        return Error::invalid(QObject::tr("The checkpoint's index is compressed, which is not supported."));
    const std::uint64_t restartBytes = 4 * (std::uint64_t{qFromLittleEndian<quint32>(&block[size - 4])} + 1);
    if (restartBytes > size)
        return damagedTable();
    block.resize(size - restartBytes);
    return block;
}

/// Takes the bytes that it reads, and those of the keys that it spells out, from `budget`.
Status addBlockEntries(const Rope& file, std::string_view handle, TableEntries& entries, Offset& budget) {
    constexpr std::uint64_t longestKey = 1 << 14;
    const Result<std::string> block = readTableBlock(file, handle, budget);
    PG_TRY(block);
    std::string key;
    for (std::string_view rest = *block; !rest.empty();) {
        const std::uint64_t shared = takeVarint(rest);
        const std::uint64_t unshared = takeVarint(rest);
        const std::uint64_t valueSize = takeVarint(rest);
        if (shared > key.size() || unshared > rest.size() || valueSize > rest.size() - unshared ||
            shared + unshared > longestKey)
            return damagedTable();
        key.resize(shared);
        key += rest.substr(0, unshared);
        budget -= std::ssize(key);
        if (budget < 0 || !entries.try_emplace(key, rest.substr(unshared, valueSize)).second)
            return damagedTable();
        rest.remove_prefix(unshared + valueSize);
    }
    return {};
}

} // namespace

Result<TableEntries> readSortedTable(const Rope& file) {
    constexpr Offset footerSize = 48;
    constexpr std::uint64_t magic = 0xdb4775248b80fb57;
    if (file.size() < footerSize)
        return damagedTable();
    const std::string footer = file.slice({file.size() - footerSize, file.size()}).toString();
    if (qFromLittleEndian<quint64>(&footer[footerSize - 8]) != magic)
        return damagedTable();
    std::string_view handles = footer;
    takeVarint(handles); // The first handle is of a block that checkpoints leave empty.
    takeVarint(handles);
    // TensorFlow writes every sixteenth key in full, and no block twice.
    Offset budget = 64 * file.size();
    TableEntries blocks;
    PG_TRY(addBlockEntries(file, handles, blocks, budget));
    TableEntries entries;
    for (const auto& [lastKey, handle] : blocks)
        PG_TRY(addBlockEntries(file, handle, entries, budget));
    return entries;
}

} // namespace pg
