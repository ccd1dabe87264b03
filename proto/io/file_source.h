#pragma once

#include "proto/io/file_sink.h"
#include "proto/io/system.h"

namespace pg {

/// Up to this size content is held in memory; anything larger is mapped from a file.
constexpr Offset largestInMemory = 32 << 20;

struct LoadedFile {
    Rope bytes;                           ///< In one piece.
    std::optional<FileIdentity> identity; ///< Nothing for a pipe or a device, which cannot be read again.
};

Result<LoadedFile> loadFile(const QString& path, Progress& progress = Progress::unwatched(),
                            Offset mostInMemory = largestInMemory);

/// Reads to the end.
Result<Rope> readStandardInput(Progress& progress = Progress::unwatched());

/// Whether some of the bytes are mapped from a file that other programs can change, and makePrivate() can
/// help.
bool isExposed(const Rope& bytes);

/// Moves such bytes to a private copy at the same addresses, so that every rope on them stays valid whatever
/// becomes of the file. Fails if the file has changed already. Thread-safe.
Status makePrivate(const Rope& bytes, Progress& progress = Progress::unwatched());

/// Collects content of unknown size into one piece: in memory while it is small, then in a private cache
/// file.
class Spool final : public Sink {
public:
    /// For what an edit adds to a document that is in memory already.
    static constexpr Offset littleMemory = 8 << 20;

    explicit Spool(Offset mostInMemory = largestInMemory) : m_mostInMemory(mostInMemory) {}

    Status write(std::string_view bytes) override;
    Offset size() const { return m_size; }
    Result<Rope> finish();

private:
    Offset m_mostInMemory;
    Offset m_size = 0;
    std::string m_memory;
    std::unique_ptr<QFile> m_file;
    std::optional<FileSink> m_fileSink;
};

} // namespace pg
