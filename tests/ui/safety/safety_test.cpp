#include "proto/document/recovery/journal_file.h"
#include "proto/io/compression.h"
#include "proto/io/file_source.h"
#include "tests/support/faults.h"
#include "tests/support/opened.h"
#include "tests/support/suite.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/common/settings.h"
#include "ui/safety/edit_guard.h"

#include <QApplication>
#include <QClipboard>
#include <QPlainTextEdit>
#include <QPointer>
#include <QProcess>
#include <QSemaphore>
#include <QSettings>
#include <QTemporaryDir>

namespace pg {

class SafetyTest : public QObject {
    Q_OBJECT

    static std::string contentOf(const test::WindowFixture& app) {
        return app.session().document().history.current().bytes().toString();
    }

    static QFileInfoList journalFiles() { return QDir(defaultJournalFolder()).entryInfoList({"*.journal"}); }

    static bool journalsMention(std::string_view text) {
        return std::ranges::any_of(journalFiles(), [&](const QFileInfo& file) {
            return test::readFile(file.filePath()).find(text) != std::string::npos;
        });
    }

    /// Edits a file in a window that ends as a crash would, leaving its journal.
    static void editAndCrash(const QString& path) {
        std::string journal;
        {
            test::WindowFixture app;
            app.drop({path});
            app.setValue("node[0].name", "unsaved");
            QTRY_VERIFY(journalsMention("unsaved"));
            journal = test::readFile(journalFiles().value(0).filePath());
        }
        QVERIFY(journalFiles().isEmpty());
        test::writeFile(defaultJournalFolder() + "/left.journal", journal);
    }

    /// After a failed save of "a" renamed to "mine".
    static void verifyNothingIsLost(const test::WindowFixture& app, const QString& reason) {
        QVERIFY2(app.noticeText().contains("Not saved") && app.noticeText().contains(reason),
                 qPrintable(app.noticeText()));
        QCOMPARE(test::readFile(app.session().path()), test::graphOf({"a", "b"}));
        QCOMPARE(app.cell(1).remove('"'), "mine");
        QVERIFY(app.session().isModified() && app.session().canUndo());
    }

    /// Runs in a process of its own, which waits to be killed with an edited, a new and a pasted document.
    static void editAndHang(const QString& folder) {
        test::WindowFixture app;
        app.drop({folder + "/graph.pb"});
        app.setValue("node[0].name", "unsaved");
        app.answerByTyping("SaverDef");
        app.press(QKeySequence::New);
        app.answerByTyping("max_to");
        app.press(Qt::CTRL | Qt::Key_I);
        app.type("7");
        app.press(Qt::Key_Return);
        QApplication::clipboard()->setText("08 96 01");
        app.press(Qt::CTRL | Qt::SHIFT | Qt::Key_V);
        for (DocumentSession* session : app.workspace().sessions()) {
            std::promise<void> written;
            EditGuard::of(*session).keeper().whenWritten([&] { written.set_value(); });
            written.get_future().wait();
        }
        test::writeFile(folder + "/ready", "");
        (void)std::getchar();
    }

    static constexpr const char* crashFolderVariable = "PROTOGLASS_CRASH_IN";
    static constexpr const char* crashHomeVariable = "PROTOGLASS_CRASH_HOME";

private Q_SLOTS:
    void initTestCase() {
        if (qEnvironmentVariableIsSet(crashFolderVariable)) {
            qputenv("HOME", qgetenv(crashHomeVariable));
            editAndHang(qEnvironmentVariable(crashFolderVariable));
            std::_Exit(1);
        }
    }

    void doesNotReloadOverWhatIsBeingTyped() {
        test::WindowFixture app;
        const QString path = app.openBytes("graph.pb", test::graphOf({"a", "b"}));
        app.goTo("node[0].name");
        app.trigger("pane.value");
        auto* text = app.find<QPlainTextEdit>("valueText");
        app.click(text);
        app.type("typed");
        test::writeFile(path, test::graphOf({"a", "b", "c"}));
        QTest::qWait(1000); // The file is looked at four times in that while.
        app.settle();
        QVERIFY(text->toPlainText().contains("typed"));
        app.press(Qt::Key_Escape);
        QTRY_COMPARE(contentOf(app), test::graphOf({"a", "b", "c"}));
    }

    void keepsTheEditsWhenTheDiskIsFull() {
        const QTemporaryDir folder;
        test::SmallDisk disk(folder.path(), 1 << 20);
        PG_REQUIRE_MOUNTED(disk);
        test::writeFile(folder.filePath("graph.pb"), test::graphOf({"a", "b"}));
        test::WindowFixture app;
        app.drop({folder.filePath("graph.pb")});
        app.setValue("node[0].name", "mine");
        disk.fill();
        app.save();
        verifyNothingIsLost(app, test::SmallDisk::complaint());
        disk.makeRoom();
        QCOMPARE(app.save(), test::graphOf({"mine", "b"}));
        QCOMPARE(app.noticeText(), "");
    }

    void closesATabWhileItsJournalIsBusy() {
        test::WindowFixture app;
        app.openBytes("graph.pb", test::graphOf({"a", "b"}));
        app.setValue("node[0].name", "mine");
        QSemaphore started;
        QSemaphore closed;
        std::atomic<bool> hasSeenItClose = false;
        const QPointer session = &app.session();
        EditGuard::of(*session).keeper().whenWritten([&] {
            started.release();
            hasSeenItClose = closed.tryAcquire(1, 20'000);
        });
        QVERIFY(started.tryAcquire(1, 20'000));
        app.workspace().discard(*session);
        QTRY_VERIFY(!session);
        closed.release();
        app.settle();
        QVERIFY(hasSeenItClose);
        QVERIFY(journalFiles().isEmpty());
    }

    void warnsWhenThereIsNoRoomForTheJournal() {
        test::WindowFixture app;
        test::SmallDisk disk(defaultJournalFolder(), 1 << 20);
        PG_REQUIRE_MOUNTED(disk);
        disk.fill();
        app.openBytes("graph.pb", test::graphOf({"a", "b"}));
        app.setValue("node[0].name", "mine");
        QTRY_VERIFY(app.noticeText().contains("Save soon"));
        QCOMPARE(app.save(), test::graphOf({"mine", "b"}));
    }

    void offersToGoOnPastTheLimitOnInflation() {
        const auto compressed = [](std::string_view bytes) {
            StringSink out;
            const auto sink = deflatingSink(Codec::Zstd, out);
            return sink->write(bytes) && sink->finish() ? out.take() : std::string();
        };
        const std::string member = compressed(test::graphOf({}, 20'000'000));
        std::string archive;
        for (int i = 0; i < 51; ++i)
            archive += member;
        test::WindowFixture app;
        app.openBytes("graph.pb.zst", archive);
        QVERIFY(app.workspace().sessions().empty());
        QVERIFY2(app.noticeText().contains("more than 1 GB"), qPrintable(app.noticeText()));
        app.clickButton("Go On");
        QCOMPARE(app.session().root().child("node").count(), 51);
        QCOMPARE(app.noticeText(), "");
    }

    void storesSettingsUnderTheirVersion() {
        test::WindowFixture app;
        app.openBytes("graph.pb", test::graphOf({"a", "b"}));
        app.window().close();
        Settings::flush();
        QCOMPARE(QSettings(Settings::fileName(), QSettings::IniFormat).childGroups(), QStringList("v1"));
    }

    void reloadsAGrowingLogAndKeepsThePlace() {
        test::WindowFixture app;
        const std::string log = test::framed(Syntax::TfRecord, {test::graphOf({"a"}), test::graphOf({"b"})});
        const QString path = app.openBytes("log", log);
        app.goTo("[1].node[0].name");
        test::rewriteInPlace(path, std::ssize(log), log);
        QTRY_COMPARE(app.session().root().count(), 4);
        app.settle();
        QCOMPARE(app.session().current().path(), "[1].node[0].name");
        QCOMPARE(app.noticeText(), "");
    }

    void offersToReloadAndKeepTheEdits() {
        test::WindowFixture app;
        const QString path = app.openBytes("graph.pb", test::graphOf({"a", "b"}));
        app.setValue("node[0].name", "mine");
        app.setValue("node[1].name", "clash");
        test::writeFile(path, test::graphOf({"a", "theirs", "c"}));
        QTRY_VERIFY(app.noticeText().contains("Another program has changed graph.pb"));
        QCOMPARE(app.save(), test::graphOf({"a", "theirs", "c"}));

        app.clickButton("Reload and Keep My Edits");
        QVERIFY2(app.noticeText().contains("node[1].name") && app.noticeText().contains("clash"),
                 qPrintable(app.noticeText()));
        app.goTo("node[0]");
        app.clickButton("Go There");
        QCOMPARE(app.session().current().path(), "node[1].name");
        QCOMPARE(app.save(), test::graphOf({"mine", "theirs", "c"}));
    }

    void revertsOnRequest() {
        test::WindowFixture app;
        app.openBytes("graph.pb", test::graphOf({"a", "b"}));
        app.setValue("node[0].name", "mine");
        app.answerQuestion("Discard My Edits");
        app.trigger("file.reload");
        QCOMPARE(contentOf(app), test::graphOf({"a", "b"}));
        QTRY_VERIFY(journalFiles().isEmpty());
    }

    void keepsTheContentOfADeletedFile() {
        test::WindowFixture app;
        const QString path = app.openBytes("graph.pb", test::graphOf({"only copy", "b"}));
        QVERIFY(QFile::remove(path));
        QTRY_VERIFY(app.noticeText().contains("deleted"));
        QVERIFY(app.session().isModified());
        QTRY_VERIFY(journalsMention("only copy"));
        app.clickButton("Save It Again");
        QCOMPARE(test::readFile(path), test::graphOf({"only copy", "b"}));
    }

#ifdef Q_OS_UNIX
    void keepsTheEditsWhenTheFolderIsReadOnly() {
        test::WindowFixture app;
        const QString path = app.openBytes("graph.pb", test::graphOf({"a", "b"}));
        app.setValue("node[0].name", "mine");
        {
            const test::ReadOnlyFolder readOnly(QFileInfo(path).path());
            app.save();
        }
        verifyNothingIsLost(app, qt_error_string(EACCES));
        QCOMPARE(app.save(), test::graphOf({"mine", "b"}));
    }

#endif

    void keepsEditsToALargeFileThatIsThenTruncated() {
        test::WindowFixture app;
        const QString path = app.openBytes("large.pb", test::graphOf({"a"}, largestInMemory));
        app.setValue("node[0].name", "mine");
        QVERIFY(QFile::resize(path, 0));
        QTRY_VERIFY(app.noticeText().contains("Another program"));
        app.answerFileDialog(app.pathFor("rescued.pb"));
        app.clickButton("Save As…");
        QVERIFY(test::readFile(app.pathFor("rescued.pb")) == test::graphOf({"mine"}, largestInMemory));
    }

#ifdef Q_OS_UNIX
    void survivesTheTruncationOfAnUneditedLargeFile() {
        test::WindowFixture app;
        const QString path =
            app.openBytes("large.pb", test::graphOf({"a"}, largestInMemory) + test::graphOf({"z"}));
        app.goTo("node[2]");
        QVERIFY(QFile::resize(path, std::ssize(test::graphOf({"a"}))));
        app.press(Qt::Key_Asterisk);
        app.press(Qt::Key_End);
        QTRY_COMPARE(app.session().root().size(), std::ssize(test::graphOf({"a"})));
    }
#endif

    void warnsBeforeSavingWhatLibprotobufRefuses() {
        std::string nested;
        for (int depth = 0; depth < 101; ++depth)
            nested = test::wireField(3, nested);
        nested.insert(0, test::wireField(1, "a"));
        test::WindowFixture app;
        app.openBytes("deep.pb", nested);
        app.session().setType(app.workspace().schemas()->find("google.protobuf.DescriptorProto"));
        app.setValue("name", "abcd");
        app.answerQuestion("Cancel");
        QCOMPARE(app.save(), nested);
        app.answerQuestion("Save Anyway");
        QCOMPARE(app.save().size(), nested.size() + 3);
    }

    void offersUnsavedEditsBackAtTheNextStart() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("graph.pb");
        test::writeFile(path, test::graphOf({"a", "b"}));
        editAndCrash(path);

        test::WindowFixture app(test::WindowFixture::Start::Again);
        app.drop({path});
        QTRY_VERIFY(app.noticeText().contains("unsaved changes to graph.pb"));
        app.clickButton("Recover");
        QCOMPARE(app.workspace().sessions().size(), 1U);
        QVERIFY(app.session().isModified() && app.session().canUndo());
        QCOMPARE(app.save(), test::graphOf({"unsaved", "b"}));
        QTRY_VERIFY(journalFiles().isEmpty());
    }

    void offersEveryDocumentBackAfterAKill() {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath("graph.pb"), test::graphOf({"a", "b"}));
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(crashFolderVariable, folder.path());
        environment.insert(crashHomeVariable, qEnvironmentVariable("HOME"));
        environment.insert("TMPDIR", folder.path());
        QProcess editor;
        editor.setProcessEnvironment(environment);
        editor.start(QCoreApplication::applicationFilePath(), {"safety_test"});
        const auto isReady = [&] { return QFile::exists(folder.filePath("ready")); };
        QVERIFY(
            QTest::qWaitFor([&] { return isReady() || editor.state() == QProcess::NotRunning; }, 120'000) &&
            isReady());
        editor.kill();
        QVERIFY(editor.waitForFinished());

        test::WindowFixture app(test::WindowFixture::Start::Again);
        QTRY_COMPARE(app.noticeText().count("unsaved changes"), 3);
        QStringList contents;
        for (int document = 0; document < 3; ++document) {
            app.clickButton("Recover");
            QVERIFY(app.session().isModified());
            contents << test::toHex(contentOf(app));
        }
        contents.sort();
        QCOMPARE(contents, QStringList({"08 96 01", test::toHex(test::graphOf({"unsaved", "b"})), "20 07"}));
    }

    void saysSoWhenNoChangeHadBeenRecorded() {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath("graph.pb"), test::graphOf({"a", "b"}));
        editAndCrash(folder.filePath("graph.pb"));
        const QString journal = journalFiles().value(0).filePath();
        QVERIFY(QFile::resize(journal, static_cast<qint64>(test::readFile(journal).find("unsaved"))));

        test::WindowFixture app(test::WindowFixture::Start::Again);
        QTRY_VERIFY(app.noticeText().contains("unsaved changes"));
        app.clickButton("Recover");
        QVERIFY(app.noticeText().contains("Nothing was recovered"));
        QCOMPARE(contentOf(app), test::graphOf({"a", "b"}));
    }

    void staysOpenWhenTheEditThatItWaitedForIsRefused() {
        test::WindowFixture app;
        const QString path = app.openBytes("graph.pb", test::graphOf({"a", "b"}));
        app.setValue("node[0].name", "mine");
        app.session().editInBackground("Replace", [](Edit&, const Node&, Progress&) -> Status {
            return Error::refused("No such name.");
        });
        app.workspace().action("file.save")->trigger();
        app.trigger("file.close");
        QCOMPARE(app.workspace().sessions().size(), 1U);
        QVERIFY(app.noticeText().contains("No such name.") && app.session().isModified());
        QCOMPARE(test::readFile(path), test::graphOf({"a", "b"}));
    }

    void keepsTheJournalWhenItsFileIsGone() {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath("graph.pb"), test::graphOf({"a", "b"}));
        editAndCrash(folder.filePath("graph.pb"));
        QVERIFY(QFile::remove(folder.filePath("graph.pb")));

        test::WindowFixture app(test::WindowFixture::Start::Again);
        QTRY_VERIFY(app.noticeText().contains("unsaved changes"));
        app.clickButton("Recover");
        QVERIFY(app.noticeText().contains("could not be recovered") && journalFiles().size() == 1);
        app.clickButton("Discard");
        QVERIFY(journalFiles().isEmpty());
    }
};

PG_TEST_SUITE(SafetyTest)

} // namespace pg

#include "safety_test.moc"
