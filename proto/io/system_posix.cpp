#include "proto/io/system.h"

#ifndef Q_OS_WIN

#include <QFileInfo>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <mutex>
#include <thread>

namespace pg::os {
namespace {

Error lastSystemError() {
    return {Error::Kind::Io, qt_error_string(errno), {}};
}

std::optional<FileIdentity> identityFrom(const struct stat& status) {
    if (!S_ISREG(status.st_mode))
        return std::nullopt;
#ifdef Q_OS_DARWIN
    const timespec time = status.st_mtimespec;
#else
    const timespec time = status.st_mtim;
#endif
    return FileIdentity{static_cast<std::uint64_t>(status.st_dev), status.st_ino, status.st_size,
                        time.tv_sec * 1'000'000'000LL + time.tv_nsec};
}

Result<std::unique_ptr<QFile>> adoptDescriptor(int descriptor, QIODevice::OpenMode mode) {
    auto file = std::make_unique<QFile>();
    if (descriptor < 0 || !file->open(descriptor, mode | QIODevice::Unbuffered, QFile::AutoCloseHandle))
        return lastSystemError();
    return file;
}

/// Unmapping a large file takes a while, and the last close of one that has no name frees its blocks, at up
/// to half a second for each gigabyte. Nobody needs to wait for that.
void releaseWithoutWaiting(int descriptor, std::span<char> mapped = {}) {
    constexpr std::size_t quickToRelease = 8 << 20;
    const auto release = [=] {
        // In steps, since other threads cannot map memory during one.
        for (std::size_t at = 0; at < mapped.size(); at += quickToRelease)
            munmap(&mapped[at], std::min(quickToRelease, mapped.size() - at));
        if (descriptor >= 0)
            close(descriptor);
    };
    const std::optional<FileIdentity> file = identityOf(descriptor);
    if (!file || std::cmp_less_equal(file->size, quickToRelease))
        return release();
    try {
        std::thread(release).detach();
    } catch (const std::system_error&) {
        release();
    }
}

void flushFolder(const QString& folder) {
    if (const auto opened = open(QFile::encodeName(folder).constData(), O_RDONLY | O_CLOEXEC); opened >= 0) {
        fsync(opened);
        close(opened);
    }
}

/// The addresses of one mapping, in a form that a signal handler may read.
struct Guard {
    std::atomic<char*> begin = nullptr;
    std::atomic<Offset> size = 0;
    std::atomic<bool> hasFaulted = false;
};

std::array<Guard, 1024> guards;
struct sigaction earlierBusAction;
std::uintptr_t pageSize = 0;

Guard* guardOf(const char* begin) {
    const auto found = std::ranges::find_if(guards, [&](const Guard& guard) { return guard.begin == begin; });
    return found == guards.end() ? nullptr : &*found;
}

bool coverWithZeros(Guard& guard, std::uintptr_t address) {
    char* const begin = guard.begin;
    const auto size = static_cast<std::uintptr_t>(guard.size.load());
    const std::uintptr_t offset = address - reinterpret_cast<std::uintptr_t>(begin);
    if (!begin || offset >= size)
        return false;
    guard.hasFaulted = true;
    const std::uintptr_t page = offset - offset % pageSize;
    return mmap(begin + page, size - page, PROT_READ, MAP_PRIVATE | MAP_ANON | MAP_FIXED, -1, 0) !=
           MAP_FAILED;
}

void onBusError(int /*signal*/, siginfo_t* info, void* /*context*/) {
    const int savedErrno = errno;
    const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    if (std::ranges::none_of(guards, [&](Guard& guard) { return coverWithZeros(guard, address); })) {
        sigaction(SIGBUS, &earlierBusAction, nullptr);
        (void)raise(SIGBUS);
    }
    errno = savedErrno;
}

bool startGuarding(char* begin, Offset size) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (pageSize == 0) {
        pageSize = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
        struct sigaction action{};
        action.sa_sigaction = onBusError;
        action.sa_flags = SA_SIGINFO;
        sigaction(SIGBUS, &action, &earlierBusAction);
    }
    Guard* guard = guardOf(nullptr);
    if (!guard)
        return false;
    guard->hasFaulted = false;
    guard->size = size;
    guard->begin = begin;
    return true;
}

} // namespace

std::optional<FileIdentity> identityOf(const QString& path) {
    struct stat status{};
    return stat(QFile::encodeName(path).constData(), &status) == 0 ? identityFrom(status) : std::nullopt;
}

std::optional<FileIdentity> identityOf(int descriptor) {
    struct stat status{};
    return fstat(descriptor, &status) == 0 ? identityFrom(status) : std::nullopt;
}

Result<std::unique_ptr<QFile>> openShared(const QString& path) {
    return adoptDescriptor(open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC),
                           QIODevice::ReadOnly);
}

Result<std::unique_ptr<QFile>> openUnnamed(const QString& folder) {
    QByteArray name = QFile::encodeName(folder + "/content-XXXXXX");
    const int descriptor = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor >= 0)
        unlink(name.constData());
    return adoptDescriptor(descriptor, QIODevice::ReadWrite);
}

#ifdef Q_OS_LINUX

constexpr Offset cachePage = 4 << 10;

/// The kernel takes twice as long to copy between offsets a few bytes apart within their pages, which is what
/// most edits leave. Two copies through a small buffer, placed far from both, take no longer than an aligned
/// one.
static Offset copyShifted(int from, Range range, int to, Offset destination) {
    constexpr Offset step = 256 << 10;
    std::vector<char> memory(step + cachePage);
    const Offset shift = (range.begin - destination) & (cachePage - 1);
    const auto place = static_cast<std::uintptr_t>(shift / 2 + (shift < cachePage / 2 ? cachePage / 2 : 0));
    char* const buffer =
        memory.data() + (place - reinterpret_cast<std::uintptr_t>(memory.data())) % cachePage;
    Offset done = 0;
    while (done < range.size()) {
        const Offset wanted = std::min(range.size() - done, step - (destination + done) % step);
        const ssize_t size = pread(from, buffer, wanted, range.begin + done);
        const ssize_t written = size > 0 ? write(to, buffer, size) : 0;
        if (written <= 0)
            break;
        done += written;
    }
    return done;
}

Offset copyRange(int from, Range range, int to) {
    const Offset destination = lseek(to, 0, SEEK_CUR);
    if (destination >= 0 && (range.begin - destination) % cachePage != 0)
        return copyShifted(from, range, to, destination);
    loff_t at = range.begin;
    while (at < range.end && copy_file_range(from, &at, to, nullptr, range.end - at, 0) > 0) {
    }
    return at - range.begin;
}

void startWriteBack(int descriptor) {
    sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
}

/// Keeps a file in being without opening it, since some network file systems do not replace an open file.
static int hold(const QString& path) {
    return open(QFile::encodeName(path).constData(), O_PATH | O_CLOEXEC);
}

/// Access control lists are among them.
static void copyExtendedAttributes(const char* from, int to) {
    constexpr std::size_t kernelLimit = 64 << 10;
    std::vector<char> names(kernelLimit);
    std::vector<char> value(kernelLimit);
    const char* const end = names.data() + std::max<ssize_t>(0, listxattr(from, names.data(), names.size()));
    for (const char* name = names.data(); name < end; name += std::strlen(name) + 1) {
        if (const ssize_t size = getxattr(from, name, value.data(), value.size()); size >= 0)
            fsetxattr(to, name, value.data(), size, 0);
    }
}

#else

Offset copyRange(int /*from*/, Range /*range*/, int /*to*/) {
    return 0;
}

void startWriteBack(int /*descriptor*/) {}

static int hold(const QString& /*path*/) {
    return -1;
}

static void copyExtendedAttributes(const char* /*from*/, int /*to*/) {}

#endif

bool flushToDisk(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

void copyOwnership(const QString& from, int to) {
    const QByteArray name = QFile::encodeName(from);
    struct stat status{};
    if (stat(name.constData(), &status) != 0)
        return;
    // Only the superuser may give a file away, but a member of its group may keep the group.
    [[maybe_unused]] const bool isKept = fchown(to, status.st_uid, status.st_gid) == 0 ||
                                         fchown(to, static_cast<uid_t>(-1), status.st_gid) == 0;
    copyExtendedAttributes(name.constData(), to);
}

bool replaceFile(const QString& path, const std::function<bool()>& rename) {
    const int old = hold(path); // Or else the rename would wait while it is freed.
    const bool isReplaced = rename();
    if (isReplaced)
        flushFolder(QFileInfo(path).absolutePath());
    releaseWithoutWaiting(old);
    return isReplaced;
}

Result<std::unique_ptr<Mapping>> Mapping::of(std::unique_ptr<QFile> file, Offset size) {
    void* const data = mmap(nullptr, size, PROT_READ, MAP_SHARED, file->handle(), 0);
    if (data == MAP_FAILED)
        return lastSystemError();
    std::unique_ptr<Mapping> mapping(new Mapping(std::move(file), static_cast<char*>(data), size));
    if (!startGuarding(mapping->m_data, size))
        return Error{Error::Kind::Limit, QObject::tr("Too many large files are open"), {}};
    return mapping;
}

Mapping::~Mapping() {
    if (Guard* guard = guardOf(m_data))
        guard->begin = nullptr;
    const int last = fcntl(descriptor(), F_DUPFD_CLOEXEC, 0);
    m_file.reset();
    releaseWithoutWaiting(last, {m_data, static_cast<std::size_t>(m_size)});
}

bool Mapping::hasFaulted() const {
    return guardOf(m_data)->hasFaulted;
}

bool Mapping::moveTo(const QFile& copy) {
    return mmap(m_data, m_size, PROT_READ, MAP_SHARED | MAP_FIXED, copy.handle(), 0) != MAP_FAILED &&
           dup2(copy.handle(), descriptor()) >= 0 && fcntl(descriptor(), F_SETFD, FD_CLOEXEC) == 0;
}

bool Mapping::suitsSystemCalls() {
    return true;
}

} // namespace pg::os

#endif
