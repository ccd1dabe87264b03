#pragma once

#include "proto/io/rope.h"

#include <QFile>

#include <functional>

namespace pg {

/// Tells one state of a file from another without reading it.
struct FileIdentity {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    Offset size = 0;
    std::int64_t modified = 0; ///< In the system's finest unit.

    bool operator==(const FileIdentity&) const = default;
};

/// What Qt has no call for. Each system implements it in a file of its own.
namespace os {

/// Nothing unless it is a regular file.
std::optional<FileIdentity> identityOf(const QString& path);
std::optional<FileIdentity> identityOf(int descriptor);

/// Opens for reading, leaving other programs free to write, rename and delete. A failure is the system's
/// words.
Result<std::unique_ptr<QFile>> openShared(const QString& path);

/// A file that only this user can read, and that vanishes with the process however it ends.
Result<std::unique_ptr<QFile>> openUnnamed(const QString& folder);

/// Appends part of one file to another in the quickest way. Gives how much it copied, which may be nothing.
Offset copyRange(int from, Range range, int to);

/// Starts writing to disk what has been written so far, without waiting.
void startWriteBack(int descriptor);
bool flushToDisk(int descriptor);

/// Gives an open file the owner, the group and the extended attributes of another, as far as is allowed.
void copyOwnership(const QString& from, int to);

/// Runs `rename`, which puts a new file at `path`, also where the system cannot replace a mapped file. Waits
/// until the folder is on disk, where that can be asked for.
bool replaceFile(const QString& path, const std::function<bool()>& rename);

/// A file in memory, for reading. What another program cuts off the file reads as zeros instead of crashing.
class Mapping {
public:
    static Result<std::unique_ptr<Mapping>> of(std::unique_ptr<QFile> file, Offset size);
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping();

    std::string_view bytes() const { return {m_data, static_cast<std::size_t>(m_size)}; }
    int descriptor() const { return m_file->handle(); }

    /// Whether zeros have stood in for something that could not be read.
    bool hasFaulted() const;

    /// Makes the same addresses and the same descriptor refer to a copy of the file.
    bool moveTo(const QFile& copy);

    /// Windows leaves the addresses empty during a move. A thread that reads them waits, but a system call
    /// fails.
    static bool suitsSystemCalls();

private:
    Mapping(std::unique_ptr<QFile> file, char* data, Offset size)
        : m_file(std::move(file)), m_data(data), m_size(size) {}

    std::unique_ptr<QFile> m_file;
    char* m_data;
    Offset m_size;
};

} // namespace os
} // namespace pg
