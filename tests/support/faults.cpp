#include "tests/support/faults.h"

#include <QDir>

#include <cerrno>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif
#ifdef Q_OS_LINUX
#include <sched.h>
#include <sys/mount.h>
#endif

namespace pg::test {

#ifdef Q_OS_UNIX

ReadOnlyFolder::ReadOnlyFolder(QString folder)
    : m_folder(std::move(folder)), m_usual(QFile::permissions(m_folder)), m_isSuperuser(geteuid() == 0) {
    constexpr uid_t nobody = 65534;
    const QFileInfoList files = QDir(m_folder).entryInfoList(QDir::Files);
    for (const QFileInfo& file : files)
        QVERIFY(QFile::setPermissions(file.filePath(), QFile::Permissions(0x6666)));
    QVERIFY(QFile::setPermissions(m_folder, QFile::Permissions(0x5555)));
    QVERIFY(!m_isSuperuser || seteuid(nobody) == 0);
    for (const QFileInfo& file : files)
        QVERIFY2(QFile(file.filePath()).open(QFile::ReadWrite), "More than the folder is in the way.");
}

ReadOnlyFolder::~ReadOnlyFolder() {
    QVERIFY(!m_isSuperuser || seteuid(0) == 0);
    QVERIFY(QFile::setPermissions(m_folder, m_usual));
}

#endif

SmallDisk::SmallDisk(QString folder, [[maybe_unused]] qint64 size) : m_folder(std::move(folder)) {
    QDir().mkpath(m_folder);
#ifdef Q_OS_LINUX
    const QByteArray options = "size=" + QByteArray::number(size);
    // Unless the namespace is made private, a mount in it spreads to the one that it was copied from.
    m_isMounted =
        unshare(CLONE_NEWNS) == 0 && mount("none", "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0 &&
        mount("tmpfs", QFile::encodeName(m_folder).constData(), "tmpfs", 0, options.constData()) == 0;
#endif
}

SmallDisk::~SmallDisk() {
#ifdef Q_OS_LINUX
    if (m_isMounted)
        umount2(QFile::encodeName(m_folder).constData(), MNT_DETACH);
#endif
}

void SmallDisk::fill(qint64 room) {
    QVERIFY(m_isMounted);
    m_ballast.setFileName(m_folder + "/ballast");
    QVERIFY(m_ballast.open(QFile::WriteOnly | QFile::Unbuffered) && QFile::remove(m_ballast.fileName()));
    const QByteArray page(4096, 'b');
    qint64 taken = 0;
    while (m_ballast.write(page) == page.size())
        taken += page.size();
    QVERIFY(m_ballast.resize(taken - room));
}

QString SmallDisk::complaint() {
    return qt_error_string(ENOSPC);
}

} // namespace pg::test
