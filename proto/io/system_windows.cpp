#include "proto/io/system.h"

#ifdef Q_OS_WIN

#include <QDir>
#include <QUuid>
#include <qt_windows.h>

#include <fcntl.h>
#include <io.h>

#include <mutex>

namespace pg::os {
namespace {

Error lastSystemError() {
    return {Error::Kind::Io, qt_error_string(static_cast<int>(GetLastError())), {}};
}

std::wstring nativeName(const QString& path) {
    return QDir::toNativeSeparators(path).toStdWString();
}

QString uniqueSuffix() {
    return QUuid::createUuid().toString(QUuid::Id128);
}

HANDLE handleOf(int descriptor) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

HANDLE openExisting(const QString& path, DWORD access) {
    return CreateFileW(nativeName(path).c_str(), access,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                       FILE_ATTRIBUTE_NORMAL, nullptr);
}

std::optional<FileIdentity> identityFrom(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION info{};
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &info))
        return std::nullopt;
    const auto join = [](DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; };
    return FileIdentity{info.dwVolumeSerialNumber, join(info.nFileIndexHigh, info.nFileIndexLow),
                        static_cast<Offset>(join(info.nFileSizeHigh, info.nFileSizeLow)),
                        static_cast<std::int64_t>(
                            join(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime))};
}

Result<std::unique_ptr<QFile>> adoptHandle(HANDLE handle, QIODevice::OpenMode mode) {
    if (handle == INVALID_HANDLE_VALUE)
        return lastSystemError();
    const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(handle), _O_BINARY);
    auto file = std::make_unique<QFile>();
    if (!file->open(descriptor, mode | QIODevice::Unbuffered, QFile::AutoCloseHandle))
        return Error{Error::Kind::Io, file->errorString(), {}};
    return file;
}

/// A file that was moved out of a save's way cannot be deleted until its mapping has gone.
void removeLeftovers(const QString& another = {}) {
    static std::mutex mutex;
    static QStringList leftovers;
    const std::scoped_lock lock(mutex);
    if (!another.isEmpty())
        leftovers += another;
    leftovers.removeIf([](const QString& path) { return QFile::remove(path); });
}

/// Whether this process maps the file: Windows then refuses to replace it, but lets it be renamed.
class MappedFiles {
public:
    static MappedFiles& instance() {
        static MappedFiles files;
        return files;
    }
    void add(int descriptor) {
        const std::scoped_lock lock(m_mutex);
        m_descriptors.push_back(descriptor);
    }
    void remove(int descriptor) {
        const std::scoped_lock lock(m_mutex);
        std::erase(m_descriptors, descriptor);
    }
    bool contains(const std::optional<FileIdentity>& file) {
        const std::scoped_lock lock(m_mutex);
        return file && std::ranges::any_of(m_descriptors, [&](int open) { return identityOf(open) == file; });
    }

private:
    std::mutex m_mutex;
    std::vector<int> m_descriptors;
};

} // namespace

std::optional<FileIdentity> identityOf(const QString& path) {
    const HANDLE handle = openExisting(path, FILE_READ_ATTRIBUTES);
    if (handle == INVALID_HANDLE_VALUE)
        return std::nullopt;
    const std::optional<FileIdentity> identity = identityFrom(handle);
    CloseHandle(handle);
    return identity;
}

std::optional<FileIdentity> identityOf(int descriptor) {
    return identityFrom(handleOf(descriptor));
}

Result<std::unique_ptr<QFile>> openShared(const QString& path) {
    return adoptHandle(openExisting(path, GENERIC_READ), QIODevice::ReadOnly);
}

Result<std::unique_ptr<QFile>> openUnnamed(const QString& folder) {
    return adoptHandle(CreateFileW(nativeName(folder + "/content-" + uniqueSuffix()).c_str(),
                                   GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                                   FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr),
                       QIODevice::ReadWrite);
}

Offset copyRange(int /*from*/, Range /*range*/, int /*to*/) {
    return 0;
}

void startWriteBack(int /*descriptor*/) {}

bool flushToDisk(int descriptor) {
    return FlushFileBuffers(handleOf(descriptor)) != 0;
}

void flushFolder(const QString& /*folder*/) {}

void copyOwnership(const QString& /*from*/, int /*to*/) {}

bool replaceFile(const QString& path, const std::function<bool()>& rename) {
    if (!MappedFiles::instance().contains(identityOf(path)))
        return rename();
    const QString aside = path + ".old-" + uniqueSuffix();
    if (!MoveFileW(nativeName(path).c_str(), nativeName(aside).c_str()))
        return false;
    if (!rename()) {
        MoveFileW(nativeName(aside).c_str(), nativeName(path).c_str());
        return false;
    }
    removeLeftovers(aside);
    return true;
}

Result<std::unique_ptr<Mapping>> Mapping::of(std::unique_ptr<QFile> file, Offset size) {
    const HANDLE section =
        CreateFileMappingW(handleOf(file->handle()), nullptr, PAGE_READONLY, 0, 0, nullptr);
    if (!section)
        return lastSystemError();
    void* const data = MapViewOfFile(section, FILE_MAP_READ, 0, 0, static_cast<SIZE_T>(size));
    const Error failure = lastSystemError();
    CloseHandle(section);
    if (!data)
        return failure;
    MappedFiles::instance().add(file->handle());
    return std::unique_ptr<Mapping>(new Mapping(std::move(file), static_cast<char*>(data), size));
}

Mapping::~Mapping() {
    UnmapViewOfFile(m_data);
    MappedFiles::instance().remove(descriptor());
    m_file.reset();
    removeLeftovers();
}

// Windows lets nobody truncate a mapped file, and cannot swap a view under the threads that read it.

bool Mapping::hasFaulted() const {
    return false;
}

bool Mapping::moveTo(const QFile& /*copy*/) {
    return false;
}

bool Mapping::canMove() {
    return false;
}

} // namespace pg::os

#endif
