#include "proto/document/check.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/hex/hex_view.h"

#include <QComboBox>
#include <QProcess>

namespace pg {

class SchemalessTest : public QObject {
    Q_OBJECT

    /// Out of order and with a padded varint, which a parser would not write back.
    /// 9: 1, 3 { 2: "guest" 1: 5 }, 7: bytes that pass for text, 1: 3
    static std::string login(std::string_view user = "guest") {
        const auto length = [](std::size_t size) { return std::string(1, static_cast<char>(size)); };
        return test::fromHex("48 81 00 1a") + length(user.size() + 4) + "\x12" + length(user.size()) +
               std::string(user) + test::fromHex("08 05 3a 02 68 69 08 03");
    }

    static void name(test::WindowFixture& window, const QString& path, const QString& name) {
        window.goTo(path);
        window.answerByTyping(name);
        window.press(Qt::ALT | Qt::Key_N);
    }

private Q_SLOTS:
    void changesOneFieldOfAnUnknownMessage() {
        test::WindowFixture window;
        window.openBytes("capture.bin", login());
        QVERIFY(!window.session().interpretation()->type);

        window.goTo("7");
        QCOMPARE(window.cell(1), "hi");
        window.clickButton("message");
        window.goTo("7.13");
        QCOMPARE(window.cell(1), "105");
        window.goTo("1");
        window.clickButton("sint64");
        QCOMPARE(window.cell(1), "-2");

        window.trigger("pane.hex");
        name(window, "1", "offset");
        name(window, "3.2", "name");
        QCOMPARE(window.session().current().path(), "field_3.name");
        name(window, "field_3", "user");
        QVERIFY(!window.session().isModified());

        window.setValue("user.name", "administrator");
        QCOMPARE(window.find<HexView>("hexView")->selection(), (Range{5, 20}));
        QCOMPARE(window.save(), login("administrator"));

        window.answerFileDialog(window.pathFor("login.proto"));
        window.trigger("schema.exportNames");
        QProcess protoc;
        protoc.setWorkingDirectory(window.pathFor("."));
        protoc.setStandardInputFile(window.session().path());
        protoc.start(PROTOGLASS_PROTOC, {"--decode=Login", "login.proto"});
        QVERIFY(protoc.waitForFinished());
        QCOMPARE(protoc.readAllStandardOutput().simplified(),
                 R"(offset: -2 user { name: "administrator" 1: 5 } 9: 1 7 { 13: 105 })");
    }

    void asksBeforeNamesAreLost() {
        test::WindowFixture window;
        window.openBytes("capture.bin", login());
        name(window, "1", "offset");
        window.answerQuestion("Cancel");
        window.trigger("file.close");
        QVERIFY(window.workspace().current());
        window.answerQuestion("Don't Keep");
        window.trigger("file.close");
        QVERIFY(!window.workspace().current());
    }

    void namesThatAreKeptOnQuittingAreThereNextTime() {
        {
            test::WindowFixture window;
            window.openBytes("capture.bin", login());
            name(window, "1", "offset");
            window.answerQuestion("Keep as a Type…");
            window.answerByTyping("Parting");
            QVERIFY(window.window().close());
        }
        test::WindowFixture again(test::WindowFixture::Start::Again);
        QTRY_VERIFY(again.workspace().schemas()->find("Parting"));
    }

    void aKeptTypeIsOfferedForTheNextFile() {
        {
            test::WindowFixture window;
            window.openBytes("capture.bin", login());
            name(window, "3.2", "name");
            window.answerByTyping("acme.Login");
            window.clickButton("Keep as a Type…");
            name(window, "1", "offset");
        }
        test::WindowFixture window(test::WindowFixture::Start::Again);
        window.openBytes("next.bin", login("ann"));
        if (!window.session().interpretation()->type)
            window.clickButton("Use acme.Login");
        window.goTo("offset");
        QCOMPARE(window.cell(1), "3");
        name(window, "9", "version");
        window.goTo("field_3.name");
        QCOMPARE(window.cell(1), "ann");
    }

    void aNamedFieldCanBeAnEnum() {
        test::WindowFixture window;
        window.openBytes("capture.bin", login());
        window.goTo("1");
        window.onDialog([](QWidget& dialog) {
            QTest::keyClicks(dialog.focusWidget(), "state");
            QTest::keyClicks(dialog.findChild<QComboBox*>(), "enum");
            QTest::keyClicks(dialog.findChild<QWidget*>("enumValues"), "IDLE = 0, ACTIVE = 3");
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        window.press(Qt::ALT | Qt::Key_N);
        QCOMPARE(window.cell(1), "ACTIVE");
    }

    void namesOutlastAChangeOfSchemas() {
        test::WindowFixture window;
        window.openBytes("capture.bin", login());
        name(window, "1", "offset");
        window.workspace().setSchemas(SchemaSet::withBuiltin({}));
        QCOMPARE(window.session().root().child("offset").integer(), 3);
        QCOMPARE(check(window.session().document().root())->warnings, 0);
        window.goTo("offset");
        window.trigger("edit.forgetName");
        QVERIFY(window.session().current().isUnknown());
    }

    void aReadingCanBeForOneValue() {
        test::WindowFixture window;
        window.openBytes("data.bin", test::fromHex("f8 07 03 f8 07 05"));
        window.goTo("127[0]");
        window.clickButton("For every occurrence");
        window.clickButton("sint64");
        QCOMPARE(window.cell(1), "-2");
        window.goTo("127[1]");
        QCOMPARE(window.cell(1), "5");

        window.answerByTyping("bool");
        window.press(Qt::ALT | Qt::Key_R);
        window.goTo("127[0]");
        QCOMPARE(window.cell(1), "true");
    }

    void decodesBytesAsATypeAndEditsInside() {
        const std::string header = "# proto-message: google.protobuf.BytesValue\n";
        test::WindowFixture window;
        window.openBytes("a.pbtxt", header + R"(value: " \005")");
        window.goTo("value");
        window.answerByTyping("tensorflow.SaverDef");
        window.clickButton("Decode as Type…");
        window.setValue("value.max_to_keep", "7");
        QCOMPARE(window.save(), header + R"(value: " \007")");
    }
};

PG_TEST_SUITE(SchemalessTest)

} // namespace pg

#include "schemaless_test.moc"
