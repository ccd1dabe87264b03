#include "proto/io/file_source.h"

#include <QDir>
#include <QStandardPaths>

#include <mutex>
#include <set>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#endif

namespace pg {
namespace {

Error readFailure(const QString& path, const QString& reason) {
    return {Error::Kind::Io, QObject::tr("Cannot read the file: %1.").arg(reason), {.file = path}};
}

/// The temporary folder comes second because it is often held in memory.
QString cacheFolder() {
    const QString cache =
        QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/protoglass";
    return QDir().mkpath(cache) && QFileInfo(cache).isWritable() ? cache : QDir::tempPath();
}

Error cacheFailure(const QString& reason) {
    return {Error::Kind::Io,
            QObject::tr("Cannot write a working copy in %1: %2. Make room there and try again.")
                .arg(QDir::toNativeSeparators(cacheFolder()), reason),
            {}};
}

Result<std::unique_ptr<QFile>> openCacheFile() {
    auto file = os::openUnnamed(cacheFolder());
    if (!file)
        return cacheFailure(file.error().message);
    return file;
}

class BufferSource final : public Source {
public:
    explicit BufferSource(QByteArray bytes) : m_bytes(std::move(bytes)) {}
    std::string_view bytes() const override {
        return {m_bytes.data(), static_cast<std::size_t>(m_bytes.size())};
    }

private:
    QByteArray m_bytes;
};

class MappedSource final : public Source {
public:
    /// `exposedAs` is the state of a file that others can change; a private one has none.
    MappedSource(std::unique_ptr<os::Mapping> mapping, std::optional<FileIdentity> exposedAs)
        : m_mapping(std::move(mapping)), m_exposedAs(exposedAs) {}

    std::string_view bytes() const override { return m_mapping->bytes(); }
    int fileDescriptor() const override { return m_mapping->descriptor(); }

    Status verify() const override {
        const std::scoped_lock lock(m_mutex);
        return verifyLocked();
    }

    bool isExposed() const {
        const std::scoped_lock lock(m_mutex);
        return m_exposedAs.has_value();
    }

    Status moveTo(const QFile& copy) const {
        const std::scoped_lock lock(m_mutex);
        PG_TRY(verifyLocked());
        if (m_exposedAs && !m_mapping->moveTo(copy))
            return cacheFailure(qt_error_string());
        m_exposedAs.reset();
        return {};
    }

private:
    Status verifyLocked() const {
        if (!m_mapping->hasFaulted() && (!m_exposedAs || os::identityOf(fileDescriptor()) == m_exposedAs))
            return {};
        return Error{
            Error::Kind::Io,
            QObject::tr("The file was changed in place or became unreadable while it was open, so what "
                        "was read from it can no longer be trusted. Reload it."),
            {}};
    }

    std::unique_ptr<os::Mapping> m_mapping;
    mutable std::mutex m_mutex;
    mutable std::optional<FileIdentity> m_exposedAs;
};

Result<Rope> mapWhole(std::unique_ptr<QFile> file, Offset size, std::optional<FileIdentity> exposedAs) {
    auto mapping = os::Mapping::of(std::move(file), size);
    PG_TRY(mapping);
    return Rope(std::make_shared<MappedSource>(std::move(*mapping), exposedAs));
}

Result<Rope> readWhole(QFile& file, Offset size) {
    QByteArray bytes(size, Qt::Uninitialized);
    const qint64 length = file.read(bytes.data(), size);
    if (length < 0)
        return Error{Error::Kind::Io, file.errorString(), {}};
    bytes.truncate(length);
    return Rope(std::make_shared<BufferSource>(std::move(bytes)));
}

Result<Rope> readToEnd(QFile& file, const QString& name, Progress& progress) {
    Spool spool;
    for (std::string buffer(256 << 10, '\0'); !progress.isCancelled();) {
        const qint64 length = file.read(buffer.data(), std::ssize(buffer));
        if (length < 0)
            return readFailure(name, file.errorString());
        if (length == 0)
            return spool.finish();
        PG_TRY(spool.write({buffer.data(), static_cast<std::size_t>(length)}));
    }
    return Error::cancelled();
}

std::set<std::shared_ptr<const MappedSource>> exposedSources(const Rope& bytes) {
    std::set<std::shared_ptr<const MappedSource>> sources;
    for (Offset at = 0; at < bytes.size();) {
        const Chunk chunk = bytes.chunkAt(at);
        const auto mapped = std::dynamic_pointer_cast<const MappedSource>(*chunk.source);
        if (mapped && mapped->isExposed())
            sources.insert(mapped);
        at = chunk.range.end;
    }
    return sources;
}

Status moveToCache(const std::shared_ptr<const MappedSource>& source, Progress& progress) {
    PG_TRY(source->verify());
    const auto copy = openCacheFile();
    PG_TRY(copy);
    FileSink sink(**copy, FileSink::Purpose::Scratch, cacheFailure);
    const Status copied = copyInSteps(Rope(source).span(), sink, progress);
    PG_TRY(source->verify());
    PG_TRY(copied);
    PG_TRY(sink.flush());
    return source->moveTo(**copy);
}

} // namespace

Result<LoadedFile> loadFile(const QString& path, Progress& progress, Offset mostInMemory) {
    if (QFileInfo(path).isDir())
        return Error{Error::Kind::Io, QObject::tr("This is a folder. Choose a file in it."), {.file = path}};
    auto file = os::openShared(path);
    if (!file)
        return readFailure(path, file.error().message);
    const std::optional<FileIdentity> identity = os::identityOf((*file)->handle());
    // Files that the system makes up as they are read claim to be empty.
    if (!identity || identity->size == 0) {
        Result<Rope> bytes = readToEnd(**file, path, progress);
        PG_TRY(bytes);
        return LoadedFile{std::move(*bytes), identity};
    }
    Result<Rope> bytes = identity->size <= mostInMemory
                             ? readWhole(**file, identity->size)
                             : mapWhole(std::move(*file), identity->size, identity);
    if (!bytes)
        return readFailure(path, bytes.error().message);
    return LoadedFile{std::move(*bytes), identity};
}

Result<Rope> readStandardInput(Progress& progress) {
#ifdef Q_OS_WIN
    _setmode(0, _O_BINARY);
#endif
    QFile input;
    if (!input.open(0, QIODevice::ReadOnly | QIODevice::Unbuffered))
        return readFailure("-", input.errorString());
    return readToEnd(input, "-", progress);
}

bool isExposed(const Rope& bytes) {
    return !exposedSources(bytes).empty();
}

Status makePrivate(const Rope& bytes, Progress& progress) {
    for (const auto& source : exposedSources(bytes))
        PG_TRY(moveToCache(source, progress));
    return {};
}

Status Spool::write(std::string_view bytes) {
    m_size += std::ssize(bytes);
    if (m_size <= m_mostInMemory) {
        m_memory += bytes;
        return {};
    }
    if (!m_fileSink) {
        auto file = openCacheFile();
        PG_TRY(file);
        m_file = std::move(*file);
        m_fileSink.emplace(*m_file, FileSink::Purpose::Scratch, cacheFailure);
        PG_TRY(m_fileSink->write(std::exchange(m_memory, {})));
    }
    return m_fileSink->write(bytes);
}

Result<Rope> Spool::finish() {
    if (!m_fileSink)
        return Rope(std::move(m_memory));
    PG_TRY(m_fileSink->flush());
    Result<Rope> bytes = mapWhole(std::move(m_file), m_size, std::nullopt);
    if (!bytes)
        return cacheFailure(bytes.error().message);
    return bytes;
}

} // namespace pg
