#include "tests/ui/support/window_fixture.h"

#include <QApplication>
#include <QClipboard>

namespace pg {

class PayloadsTest : public QObject {
    Q_OBJECT

    static QString copied(test::WindowFixture& window, const QString& action) {
        QApplication::clipboard()->clear();
        window.trigger(action);
        return QApplication::clipboard()->text().trimmed();
    }

    static void paste(test::WindowFixture& window, const QString& text) {
        QApplication::clipboard()->setText(text);
        window.press(Qt::CTRL | Qt::SHIFT | Qt::Key_V);
    }

private Q_SLOTS:
    void aPastedPayloadIsSavedAsBinary_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("hex") << "08 96 01 12 05 68 65 6c 6c 6f";
        QTest::newRow("array") << "0x08, 0x96, 0x01, 0x12, 0x05, 0x68, 0x65, 0x6c, 0x6c, 0x6f";
        QTest::newRow("base64") << "CJYBEgVoZWxsbw\n";
        QTest::newRow("python") << R"(b'\x08\x96\x01\x12\x05hello')";
    }

    void aPastedPayloadIsSavedAsBinary() {
        QFETCH(QString, text);
        test::WindowFixture window;
        paste(window, text);
        window.answerFileDialog(window.pathFor("pasted.pb"));
        window.trigger("file.saveAs");
        QCOMPARE(test::toHex(test::readFile(window.pathFor("pasted.pb"))), "08 96 01 12 05 68 65 6c 6c 6f");
    }

    void anEmptyClipboardIsExplained() {
        test::WindowFixture window;
        paste(window, " ");
        QVERIFY(window.noticeText().contains("clipboard"));
        QVERIFY(!window.workspace().current());
    }

    void copiesInEveryForm() {
        test::WindowFixture window;
        window.openBytes("a.pbtxt",
                         "# proto-message: tensorflow.MetaGraphDef\nsaver_def { max_to_keep: 5 }\n");
        window.goTo("saver_def");
        QCOMPARE(copied(window, "edit.copyAs.text"), "max_to_keep: 5");
        QCOMPARE(copied(window, "edit.copyAs.json").simplified().remove(' '), R"({"maxToKeep":5})");
        QCOMPARE(copied(window, "edit.copyAs.hex"), "20 05");
        QCOMPARE(copied(window, "edit.copyAs.base64"), "IAU=");
        QCOMPARE(copied(window, "edit.copyAs.path"), "saver_def");
        QCOMPARE(copied(window, "edit.copyDocumentAs.hex"), "1a 02 20 05");
    }

    void aLossyCopyAsksFirst() {
        test::WindowFixture window;
        window.openBytes("a.pb", test::fromHex("20 05 f8 01 01"));
        window.session().setType(SchemaSet::builtin()->find("tensorflow.SaverDef"));
        QCOMPARE(copied(window, "edit.copyDocumentAs.json"), "");
        window.clickButton("Copy Anyway");
        QVERIFY(QApplication::clipboard()->text().contains("maxToKeep"));
    }

    void reopensUnderAnotherFraming() {
        test::WindowFixture window;
        paste(window, "08 08 01 10 02 18 03 20 04");
        window.trigger("file.reopenAs.binary");
        QCOMPARE(window.session().root().syntax(), Syntax::Wire);
        window.trigger("file.reopenAs.delimited");
        QCOMPARE(window.session().root().syntax(), Syntax::Delimited);

        window.setValue("[0].1", "2");
        window.answerQuestion("Cancel");
        window.trigger("file.reopenAs.delimited");
        QVERIFY(window.session().isModified());
        window.answerQuestion("Reopen");
        window.trigger("file.reopenAs.delimited");
        QCOMPARE(window.session().root().at(0).child("1").integer(), 1);
    }
};

PG_TEST_SUITE(PayloadsTest)

} // namespace pg

#include "payloads_test.moc"
