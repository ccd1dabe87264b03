#include "proto/io/atomic_file.h"
#include "tests/support/faults.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#endif
#ifdef Q_OS_LINUX
#include <sys/ptrace.h>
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

#ifdef Q_OS_LINUX
    /// Saves in a child process, and kills it once it has entered or left so many system calls. Gives how the
    /// child ended.
    int saveUntilKilled(int stops) const {
        const pid_t child = fork();
        if (child == 0) {
            if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0 || raise(SIGSTOP) != 0)
                _exit(cannotTrace);
            _exit(writeNew(m_path) ? 0 : 1);
        }
        int status = 0;
        while (waitpid(child, &status, 0) == child && WIFSTOPPED(status)) {
            if (stops-- > 0)
                ptrace(PTRACE_SYSCALL, child, nullptr, nullptr);
            else
                kill(child, SIGKILL);
        }
        return status;
    }

    static constexpr int cannotTrace = 77;
#endif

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

    void reportsALimitOnFileSize() {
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
        const test::ReadOnlyFolder readOnly(m_folder->path());
        const Status written = writeNew(m_path);
        QVERIFY(!written);
        QVERIFY2(written.error().message.contains(qt_error_string(EACCES)),
                 qPrintable(written.error().message));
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

#ifdef Q_OS_LINUX
    void leavesOneWholeFileWhenKilledAtAnySystemCall() {
        std::map<std::string, int> killsByContent;
        for (int stops = 0;; ++stops) {
            init();
            const int status = saveUntilKilled(stops);
            if (WIFEXITED(status) && WEXITSTATUS(status) == cannotTrace)
                QSKIP("This system does not let a process trace its child");
            if (WIFEXITED(status)) {
                QCOMPARE(WEXITSTATUS(status), 0);
                break;
            }
            ++killsByContent[test::readFile(m_path)];
        }
        QCOMPARE(killsByContent.size(), 2U);
        QVERIFY(killsByContent.contains("old") && killsByContent.contains(std::string(1 << 20, 'n')));
    }
#endif
};

PG_TEST_SUITE(AtomicFileTest)

} // namespace pg

#include "atomic_file_test.moc"
