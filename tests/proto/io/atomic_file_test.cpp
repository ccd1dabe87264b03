#include "proto/io/atomic_file.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#endif

namespace pg {

class AtomicFileTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    QString m_path;

    static Status writeNew(const QString& path) {
        return writeAtomically(path, [](Sink& sink) { return sink.write(std::string(1 << 20, 'n')); });
    }

    void verifyUntouched() const {
        QCOMPARE(test::readFile(m_path), "old");
        QCOMPARE(QDir(m_folder->path()).entryList(QDir::Files | QDir::Hidden).size(), 1);
    }

private Q_SLOTS:
    void init() {
        m_path = m_folder.emplace().filePath("modèle 模型.pb");
        test::writeFile(m_path, "old");
    }

    void leavesTheFileWhenTheContentOrTheLastCheckFails() {
        QVERIFY(!writeAtomically(
            m_path, [](Sink& sink) { return sink.write("new") ? Error::cancelled() : Status(); }));
        QVERIFY(!writeAtomically(
            m_path, [](Sink& sink) { return sink.write("new"); }, [] { return Error::cancelled(); }));
        verifyUntouched();
    }

#ifdef Q_OS_UNIX
    void keepsPermissionsAndWritesThroughALink() {
        const QString link = m_folder->filePath("link.pb");
        QVERIFY(QFile::link(m_path, link));
        QVERIFY(QFile::setPermissions(m_path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeGroup));
        const QFile::Permissions permissions = QFile::permissions(m_path);
        PG_VERIFY_OK(writeNew(link));
        QVERIFY(QFileInfo(link).isSymLink());
        QCOMPARE(QFileInfo(m_path).size(), 1 << 20);
        QCOMPARE(QFile::permissions(m_path), permissions);
    }

    void survivesBeingKilledAtEveryStage() {
        for (int stage = 0; stage < 3; ++stage) {
            const pid_t child = fork();
            if (child == 0) {
                auto next = [left = stage]() mutable {
                    return left-- == 0 && raise(SIGKILL) != 0 ? Error() : Status();
                };
                const auto produce = [&](Sink& sink) {
                    return next() && sink.write(std::string(1 << 20, 'n')) ? next() : Error();
                };
                _exit(writeAtomically(m_path, produce, std::ref(next)) ? 0 : 1);
            }
            int status = 0;
            waitpid(child, &status, 0);
            QVERIFY(WIFSIGNALED(status));
            QCOMPARE(test::readFile(m_path), "old");
        }
    }

    void reportsADiskThatTakesNoMore() {
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{100'000, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        const Status written = writeNew(m_path);
        setrlimit(RLIMIT_FSIZE, &usual);
        (void)std::signal(SIGXFSZ, handler);
        QVERIFY(!written);
        QCOMPARE(written.error().kind, Error::Kind::Io);
        verifyUntouched();
    }

    void reportsAReadOnlyFolder() {
        // Permissions mean nothing to the superuser.
        const bool isSuperuser = geteuid() == 0;
        QVERIFY(QFile::setPermissions(m_path, QFile::Permissions(0x6666)));
        QVERIFY(QFile::setPermissions(m_folder->path(), QFile::Permissions(0x5555)));
        QVERIFY(!isSuperuser || seteuid(65534) == 0);
        const Status written = writeNew(m_path);
        QVERIFY(!isSuperuser || seteuid(0) == 0);
        QVERIFY(QFile::setPermissions(m_folder->path(), QFile::Permissions(0x7700)));
        QVERIFY(!written);
        verifyUntouched();
    }

    void writesToAPipeWithoutReplacingIt() {
        std::array<int, 2> ends{};
        QCOMPARE(pipe(ends.data()), 0);
        PG_VERIFY_OK(writeAtomically(QString("/dev/fd/%1").arg(ends[1]),
                                     [](Sink& sink) { return sink.write("new"); }));
        std::string received(8, '\0');
        received.resize(read(ends[0], received.data(), received.size()));
        std::ranges::for_each(ends, close);
        QCOMPARE(received, "new");
    }
#endif
};

PG_TEST_SUITE(AtomicFileTest)

} // namespace pg

#include "atomic_file_test.moc"
