#include "tests/support/schemas.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/schema/library_dialog.h"

#include <QAbstractItemModelTester>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace pg {

class SchemaSourcesTest : public QObject {
    Q_OBJECT

    static std::string loginSchema(const std::string& more = "int32 attempts = 77;") {
        return "syntax = \"proto3\";\npackage acme;\nmessage Login { string user = 76; " + more + " }\n";
    }

    /// user: "ann" attempts: 3
    static std::string loginBytes() { return test::fromHex("e2 04 03 61 6e 6e e8 04 03"); }

    static std::string typeOf(const test::WindowFixture& window) {
        const MessageType* type = window.session().interpretation()->type;
        return type ? type->fullName() : "none";
    }

    static void chooseType(test::WindowFixture& window, const QString& name) {
        window.answerByTyping(name);
        window.trigger("schema.chooseType");
    }

private Q_SLOTS:
    void aDroppedSchemaTypesTheOpenDocument() {
        const test::SchemaFolder folder;
        test::WindowFixture window;
        window.openBytes("login.bin", loginBytes());
        QCOMPARE(typeOf(window), "none");
        window.drop({folder.write("schema.txt", loginSchema())});
        QCOMPARE(window.workspace().sessions().size(), 1U);
        QCOMPARE(typeOf(window), "acme.Login");
        QCOMPARE(window.noticeText(), "");
    }

    void aDocumentWaitsForTheSchemaDroppedWithIt() {
        const test::SchemaFolder folder;
        folder.write("protos/login.proto", loginSchema());
        test::WindowFixture window;
        window.drop({folder.write("login.json", R"({"user": "ann", "attempts": 3})"), folder.path("protos")});
        QCOMPARE(window.workspace().sessions().size(), 1U);
        QCOMPARE(typeOf(window), "acme.Login");
    }

    void aDescriptorSetIsADocumentOrASchema() {
        const test::SchemaFolder folder;
        folder.write("login.proto", loginSchema());
        const QString set =
            folder.write("set", test::compiledByProtoc(folder.path(), {"login.proto"}).SerializeAsString());
        {
            test::WindowFixture window;
            window.drop({set});
            QCOMPARE(typeOf(window), "google.protobuf.FileDescriptorSet");
            QVERIFY(window.workspace().schemas()->find("acme.Login"));
        }
        test::WindowFixture window(test::WindowFixture::Start::Again);
        window.openBytes("login.bin", loginBytes());
        QCOMPARE(typeOf(window), "none");
        window.drop({set});
        QCOMPARE(typeOf(window), "acme.Login");
    }

    void aChangedSchemaIsReloadedAndEditsStay() {
        const test::SchemaFolder folder;
        test::WindowFixture window;
        window.drop({folder.write("login.proto", loginSchema())});
        window.openBytes("login.bin", loginBytes());
        window.setValue("attempts", "4");

        folder.write("login.proto", loginSchema("int32 oops"));
        QTRY_VERIFY(window.noticeText().contains("login.proto:3:"));
        QCOMPARE(typeOf(window), "acme.Login");

        // As editors save: a new file takes the old one's place.
        folder.write("next", loginSchema("int32 tries = 77;"));
        QVERIFY(QFile::remove(folder.path("login.proto")) &&
                QFile::rename(folder.path("next"), folder.path("login.proto")));
        QTRY_VERIFY(window.session().root().child("tries"));
        QCOMPARE(window.session().root().child("tries").integer(), 4);
        QVERIFY(!window.noticeText().contains("login.proto:3:"));
        window.trigger("edit.undo");
        QCOMPARE(window.session().root().child("tries").integer(), 3);
    }

    void aTypeComesBackWhenItsFileIsMended() {
        const test::SchemaFolder folder;
        folder.write("other.proto", "message Other {}");
        test::WindowFixture window;
        window.drop({folder.path()});
        window.openBytes("login.bin", loginBytes());
        folder.write("login.proto", loginSchema());
        QTRY_COMPARE(typeOf(window), "acme.Login");
        window.setValue("attempts", "4");
        folder.write("login.proto", loginSchema("oops"));
        QTRY_COMPARE(typeOf(window), "none");
        folder.write("login.proto", loginSchema());
        QTRY_COMPARE(typeOf(window), "acme.Login");
        QCOMPARE(window.session().root().child("attempts").integer(), 4);
    }

    void followsAHeader() {
        const test::SchemaFolder folder;
        folder.write("protos/login.proto", loginSchema());
        test::WindowFixture window;
        window.drop({folder.write(
            "data/a.txtpb", "# proto-file: protos/login.proto\n# proto-message: Login\nuser: \"ann\"\n")});
        QCOMPARE(typeOf(window), "acme.Login");
    }

    void sourcesAndChosenTypesOutliveTheWindow() {
        const test::SchemaFolder folder;
        const QString chosen = folder.write("chosen.bin", loginBytes());
        const QString untyped = folder.write("untyped.bin", loginBytes());
        {
            test::WindowFixture window;
            window.answerFileDialog(
                folder.write("login.proto", loginSchema() + "message Greeting { bytes to = 76; }"));
            window.trigger("schema.add");
            window.drop({chosen});
            chooseType(window, "acme.Greeting");
            window.drop({untyped});
            chooseType(window, "No schema");
        }
        test::WindowFixture window(test::WindowFixture::Start::Again);
        window.drop({chosen});
        QCOMPARE(typeOf(window), "acme.Greeting");
        window.drop({untyped});
        QCOMPARE(typeOf(window), "none");
    }

    void theLibraryListsProblemsAndRemoves() {
        const test::SchemaFolder folder;
        folder.write("elsewhere/lib/more.proto", "message More {}");
        {
            test::WindowFixture window;
            window.drop({folder.write("mine/saver.proto",
                                      "package tensorflow; import \"lib/more.proto\"; message SaverDef {}")});
            QVERIFY(window.workspace().schemas()->find("tensorflow.SaverDef")->fields().empty());
            window.clickButton("Show in Library");
            const auto* dialog = window.find<LibraryDialog>();
            QVERIFY(dialog);
            const auto* list = dialog->findChild<QTreeWidget*>();
            const QAbstractItemModelTester tester(list->model());
            QVERIFY(dialog->findChild<QPlainTextEdit*>()->toPlainText().contains(
                "\"lib/more.proto\" was not found"));

            window.answerFileDialog(folder.path("elsewhere"));
            window.clickButton("Import Folder…");
            QCOMPARE(list->topLevelItem(0)->text(2), "Loaded");

            window.clickButton("Remove");
            QCOMPARE(list->topLevelItemCount(), 0);
            QCOMPARE(window.workspace().schemas()->find("tensorflow.SaverDef")->fields().size(), 7U);
        }
        const test::WindowFixture window(test::WindowFixture::Start::Again);
        QCOMPARE(window.workspace().schemas()->pools().size(), 1U);
    }

    void whatHoldsNoSchemaIsNotRemembered() {
        const test::SchemaFolder folder;
        test::WindowFixture window;
        window.drop({folder.write("script.py", "print('hello')")});
        QVERIFY(window.noticeText().contains("No schema was found"));
        window.trigger("schema.library");
        QCOMPARE(window.find<LibraryDialog>()->findChild<QTreeWidget*>()->topLevelItemCount(), 0);
    }
};

PG_TEST_SUITE(SchemaSourcesTest)

} // namespace pg

#include "schema_sources_test.moc"
