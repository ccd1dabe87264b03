#include "proto/io/atomic_file.h"
#include "proto/io/file_source.h"
#include "tests/support/opened.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTemporaryFile>

#include <future>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace pg {

class FileSourceTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_path = m_folder.filePath("large.pb");
    static constexpr Offset size = largestInMemory + 5000;

    Rope mapLargeFile() const {
        QFile::remove(m_path);
        test::writeFile(m_path, "first");
        test::rewriteInPlace(m_path, size - 4, "last");
        return test::granted(loadFile(m_path)).bytes;
    }

    static std::string endOf(const Rope& bytes) { return bytes.slice({size - 4, size}).toString(); }

private Q_SLOTS:
    void holdsASmallFileInMemory() {
        test::writeFile(m_path, "small");
        const Rope bytes = test::granted(loadFile(m_path)).bytes;
        test::writeFile(m_path, "");
        QCOMPARE(bytes.toString(), "small");
        PG_VERIFY_OK(bytes.verify());
    }

    void saysWhyItCannotRead() {
        QVERIFY(loadFile(m_folder.path()).error().message.contains("folder"));
        QCOMPARE(loadFile(m_folder.filePath("absent")).error().where.file, m_folder.filePath("absent"));
    }

    void distrustsAMappedFileThatWasRewritten() {
        const Rope bytes = mapLargeFile();
        PG_VERIFY_OK(bytes.verify());
        test::rewriteInPlace(m_path, 0, "other");
        QVERIFY(!bytes.verify());
    }

    void spoolsLargeContentIntoOnePiece() {
        Spool spool;
        PG_VERIFY_OK(spool.write("first"));
        PG_VERIFY_OK(spool.write(std::string(size - 9, '.')));
        PG_VERIFY_OK(spool.write("last"));
        const Rope bytes = test::granted(spool.finish());
        QVERIFY(bytes.span().data && !isExposed(bytes));
        QCOMPARE(bytes.slice({0, 6}).toString() + endOf(bytes), "first.last");
    }

    void movesToAPrivateCopyAtTheSameAddress() {
        const Rope bytes = mapLargeFile();
        const char* const address = bytes.span().data;
        QVERIFY(isExposed(bytes));
        PG_VERIFY_OK(makePrivate(bytes.slice({1, 3})));
        test::writeFile(m_path, "other");
        QVERIFY(!isExposed(bytes));
        QCOMPARE(std::string(address, 5) + endOf(bytes), "firstlast");
        PG_VERIFY_OK(bytes.verify());
    }

    void readsAndWritesOnDuringTheMove() {
        const Rope bytes = mapLargeFile();
        std::atomic<bool> hasMoved = false;
        const auto repeat = [&](const std::function<bool()>& succeeds) {
            return std::async(std::launch::async, [&hasMoved, succeeds] {
                bool isRight = succeeds();
                while (isRight && !hasMoved)
                    isRight = succeeds();
                return isRight;
            });
        };
        auto reader = repeat([&] { return endOf(bytes) == "last"; });
        auto writer = repeat([&] {
            QTemporaryFile file(m_folder.filePath("written"));
            FileSink sink(file, FileSink::Purpose::Scratch, [](const QString&) { return Error(); });
            return file.open() && sink.write({bytes.span().data, size}).ok();
        });
        const Status moved = makePrivate(bytes);
        hasMoved = true;
        PG_VERIFY_OK(moved);
        QVERIFY(reader.get() && writer.get());
        PG_VERIFY_OK(bytes.verify());
    }

    void replacesAMappedFileAndLeavesNothingBesideIt() {
        const Rope bytes = mapLargeFile();
        PG_VERIFY_OK(writeAtomically(m_path, [](Sink& sink) { return sink.write("new"); }));
        QCOMPARE(test::readFile(m_path), "new");
        PG_VERIFY_OK(makePrivate(bytes));
        QCOMPARE(endOf(bytes), "last");
        QCOMPARE(QDir(m_folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"large.pb"});
    }

#ifdef Q_OS_UNIX
    void readsZerosWhereAMappedFileWasCutOff() {
        const Rope bytes = mapLargeFile();
        QVERIFY(QFile::resize(m_path, 5));
        QCOMPARE(endOf(bytes), std::string(4, '\0'));
        QCOMPARE(bytes.slice({0, 5}).toString(), "first");
        QVERIFY(!bytes.verify());
        QVERIFY(!makePrivate(bytes));
    }

    void keepsAMappedFileThatWasDeleted() {
        const Rope bytes = mapLargeFile();
        QVERIFY(QFile::remove(m_path));
        QCOMPARE(endOf(bytes), "last");
        PG_VERIFY_OK(bytes.verify());
    }

    void readsAPipe() {
        std::array<int, 2> ends{};
        QVERIFY(pipe(ends.data()) == 0 && write(ends[1], "piped", 5) == 5 && close(ends[1]) == 0);
        const LoadedFile file = test::granted(loadFile(QString("/dev/fd/%1").arg(ends[0])));
        close(ends[0]);
        QCOMPARE(file.bytes.toString(), "piped");
        QVERIFY(!file.identity);
    }
#endif

#ifdef Q_OS_LINUX
    void letsGoOfLargeFilesThatHaveNoName() {
        const auto countNameless = [] {
            const QFileInfoList open = QDir("/proc/self/fd").entryInfoList(QDir::Files | QDir::System);
            return std::ranges::count_if(open, [](const QFileInfo& link) {
                return link.size() >= size && link.symLinkTarget().endsWith(" (deleted)");
            });
        };
        std::optional<Rope> bytes = mapLargeFile();
        PG_VERIFY_OK(makePrivate(*bytes));
        PG_VERIFY_OK(writeAtomically(m_path, [](Sink& sink) { return sink.write("new"); }));
        QTRY_COMPARE(countNameless(), 1);
        QCOMPARE(endOf(*bytes), "last");
        bytes.reset();
        QTRY_COMPARE(countNameless(), 0);
    }
#endif
};

PG_TEST_SUITE(FileSourceTest)

} // namespace pg

#include "file_source_test.moc"
