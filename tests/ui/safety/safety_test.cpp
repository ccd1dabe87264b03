#include "proto/document/recovery/journal_file.h"
#include "proto/io/file_source.h"
#include "tests/support/opened.h"
#include "tests/support/suite.h"
#include "tests/ui/support/window_fixture.h"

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

private Q_SLOTS:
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
