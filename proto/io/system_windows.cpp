#include "proto/io/system.h"

#ifdef Q_OS_WIN

#include <QDir>
#include <QUuid>
#include <qt_windows.h>

#include <fcntl.h>
#include <io.h>

#include <map>
#include <mutex>

namespace pg::os {
namespace {

constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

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
    return CreateFileW(nativeName(path).c_str(), access, shareAll, nullptr, OPEN_EXISTING,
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
    leftovers.removeIf([](const QString& path) { return QFile::remove(path) || !QFile::exists(path); });
}

/// Every mapping of this process. One lock keeps them still, for threads that come to a fault too.
struct Views {
    struct View {
        Offset size;
        int descriptor;
        bool hasFaulted = false; ///< The addresses then hold zeros instead of the file.
    };

    std::mutex mutex;
    std::map<char*, View, std::greater<>> byAddress;
};

Views& views() {
    static auto* const all = new Views; // Never destroyed: the fault handler outlives static objects.
    return *all;
}

/// Windows refuses to replace a mapped file, but lets it be renamed.
bool isMapped(const QString& path) {
    const std::optional<FileIdentity> file = identityOf(path);
    const std::scoped_lock lock(views().mutex);
    return file && std::ranges::any_of(views().byAddress, [&](const auto& entry) {
               return identityOf(entry.second.descriptor) == file;
           });
}

using Section = std::unique_ptr<void, decltype(&CloseHandle)>;

Section sectionOf(int descriptor) {
    return {CreateFileMappingW(handleOf(descriptor), nullptr, PAGE_READONLY, 0, 0, nullptr), CloseHandle};
}

char* mapAt(const Section& section, Offset size, void* address) {
    return static_cast<char*>(
        MapViewOfFileEx(section.get(), FILE_MAP_READ, 0, 0, static_cast<SIZE_T>(size), address));
}

/// Windows hands out addresses from either end. Nothing will take ones in between while a move has them free.
char* mapApart(const Section& section, Offset size) {
    constexpr Offset first = Offset{32} << 40;
    constexpr Offset step = Offset{1} << 30;
    for (Offset address = first; address < 2 * first; address += step) {
        char* const data = mapAt(section, size, reinterpret_cast<void*>(address));
        if (data || GetLastError() != ERROR_INVALID_ADDRESS)
            return data;
    }
    return nullptr;
}

bool isReadable(const char* address) {
    char byte = 0;
    return ReadProcessMemory(GetCurrentProcess(), address, &byte, 1, nullptr) != 0;
}

/// Zeros count against the paging file, so they are provided a block at a time.
bool coverWithZeros(char* begin, Views::View& view, Offset at) {
    constexpr Offset block = 1 << 20;
    if (!std::exchange(view.hasFaulted, true)) {
        UnmapViewOfFile(begin);
        VirtualAlloc(begin, static_cast<SIZE_T>(view.size), MEM_RESERVE, PAGE_READONLY);
    }
    at -= at % block;
    return VirtualAlloc(begin + at, static_cast<SIZE_T>(std::min(block, view.size - at)), MEM_COMMIT,
                        PAGE_READONLY) != nullptr;
}

/// A read faults during a move, which the lock waits out, or when the file's disk or server has gone.
LONG CALLBACK onFault(EXCEPTION_POINTERS* pointers) {
    const EXCEPTION_RECORD& fault = *pointers->ExceptionRecord;
    if ((fault.ExceptionCode != EXCEPTION_ACCESS_VIOLATION &&
         fault.ExceptionCode != EXCEPTION_IN_PAGE_ERROR) ||
        fault.ExceptionInformation[0] != EXCEPTION_READ_FAULT)
        return EXCEPTION_CONTINUE_SEARCH;
    char* const address = reinterpret_cast<char*>(fault.ExceptionInformation[1]);
    const std::scoped_lock lock(views().mutex);
    const auto found = views().byAddress.lower_bound(address);
    if (found == views().byAddress.end() || address - found->first >= found->second.size)
        return EXCEPTION_CONTINUE_SEARCH;
    return isReadable(address) || coverWithZeros(found->first, found->second, address - found->first)
               ? EXCEPTION_CONTINUE_EXECUTION
               : EXCEPTION_CONTINUE_SEARCH;
}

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

void copyOwnership(const QString& from, int to) {
    std::vector<char> access(128 << 10); // An access control list holds 64 kB at most.
    DWORD size = 0;
    if (!GetFileSecurityW(nativeName(from).c_str(), DACL_SECURITY_INFORMATION, access.data(),
                          static_cast<DWORD>(access.size()), &size))
        return;
    if (const HANDLE file = ReOpenFile(handleOf(to), WRITE_DAC, shareAll, 0); file != INVALID_HANDLE_VALUE) {
        SetKernelObjectSecurity(file, DACL_SECURITY_INFORMATION, access.data());
        CloseHandle(file);
    }
}

bool replaceFile(const QString& path, const std::function<bool()>& rename) {
    if (!isMapped(path))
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
    const std::scoped_lock lock(views().mutex);
    [[maybe_unused]] static void* const handler = AddVectoredExceptionHandler(1, onFault);
    const Section section = sectionOf(file->handle());
    char* const data = section ? mapApart(section, size) : nullptr;
    if (!data)
        return lastSystemError();
    views().byAddress[data] = {size, file->handle()};
    return std::unique_ptr<Mapping>(new Mapping(std::move(file), data, size));
}

Mapping::~Mapping() {
    const std::scoped_lock lock(views().mutex);
    if (views().byAddress.extract(m_data).mapped().hasFaulted)
        VirtualFree(m_data, 0, MEM_RELEASE);
    else
        UnmapViewOfFile(m_data);
    m_file.reset();
    removeLeftovers();
}

bool Mapping::hasFaulted() const {
    const std::scoped_lock lock(views().mutex);
    return views().byAddress.at(m_data).hasFaulted;
}

bool Mapping::moveTo(const QFile& copy) {
    const Section section = sectionOf(copy.handle());
    const std::scoped_lock lock(views().mutex);
    if (!section || !UnmapViewOfFile(m_data))
        return false;
    if (!mapAt(section, m_size, m_data)) {
        mapAt(sectionOf(descriptor()), m_size, m_data);
        return false;
    }
    if (_dup2(copy.handle(), descriptor()) != 0)
        return false;
    removeLeftovers();
    return true;
}

bool Mapping::suitsSystemCalls() {
    return false;
}

} // namespace pg::os

#endif
