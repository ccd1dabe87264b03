#pragma once

#include <QFile>
#include <QTest>

namespace pg::test {

#ifdef Q_OS_UNIX

/// While it lives, the system refuses new files in a folder. The superuser, to whom permissions mean nothing,
/// acts as another user meanwhile.
class ReadOnlyFolder {
public:
    explicit ReadOnlyFolder(QString folder);
    ReadOnlyFolder(const ReadOnlyFolder&) = delete;
    ReadOnlyFolder& operator=(const ReadOnlyFolder&) = delete;
    ~ReadOnlyFolder();

private:
    QString m_folder;
    QFile::Permissions m_usual;
    bool m_isSuperuser;
};

#endif

/// A small file system of its own at a folder. Only this thread sees it, and those that it starts from now
/// on.
class SmallDisk {
public:
    SmallDisk(QString folder, qint64 size);
    SmallDisk(const SmallDisk&) = delete;
    SmallDisk& operator=(const SmallDisk&) = delete;
    ~SmallDisk();

    bool isMounted() const { return m_isMounted; }

    /// Takes all but about `room` bytes, in a file that no listing shows.
    void fill(qint64 room = 0);
    void makeRoom() { m_ballast.close(); }

    /// The system's words for a full disk.
    static QString complaint();

private:
    QString m_folder;
    QFile m_ballast;
    bool m_isMounted = false;
};

} // namespace pg::test

#define PG_REQUIRE_MOUNTED(disk)                                                                             \
    if (!(disk).isMounted())                                                                                 \
    QSKIP("Mounting a small disk needs Linux and CAP_SYS_ADMIN")
