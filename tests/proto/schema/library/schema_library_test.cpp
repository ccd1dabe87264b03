#include "proto/schema/library/schema_library.h"
#include "tests/support/files.h"
#include "tests/support/schemas.h"
#include "tests/support/suite.h"

namespace pg {

class SchemaLibraryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoWindowsLoseNothingOfEachOther() {
        const test::SchemaFolder folder;
        const QString store = folder.path("new/library.json");
        SchemaLibrary first(store);
        SchemaLibrary second(store);
        PG_VERIFY_OK(first.read());
        PG_VERIFY_OK(first.add({"/a", {"/include"}}));
        PG_VERIFY_OK(second.add({"/b"}));
        PG_VERIFY_OK(first.add({"/c"}));
        PG_VERIFY_OK(second.remove("/b"));
        PG_VERIFY_OK(first.remember({"/x.pb", "old.Type", ""}));
        PG_VERIFY_OK(second.remember({"/x.pb", "shop.Order", "/a"}));

        SchemaLibrary nextRun(store);
        PG_VERIFY_OK(nextRun.read());
        QCOMPARE(nextRun.sources(), (std::vector<LibrarySource>{{"/c"}, {"/a", {"/include"}}}));
        QCOMPARE(nextRun.choiceFor("/x.pb"), (RememberedType{"/x.pb", "shop.Order", "/a"}));
        QVERIFY(!nextRun.choiceFor("/y.pb"));
    }

    void theUsersVersionWinsUnlessAnotherWasChosen() {
        const test::SchemaFolder folder;
        const auto mine = loadSchema(folder.write("a.proto", "package tensorflow; message SaverDef {}"));
        PG_VERIFY_OK(mine);
        const SchemaSetPtr both = SchemaSet::withBuiltin(mine->pools);
        const MessageType* builtin = SchemaSet::builtin()->find("tensorflow.SaverDef");
        QCOMPARE(RememberedType::of(builtin, *SchemaSet::builtin()).findIn(*both)->fields().size(), 0U);
        QCOMPARE(RememberedType::of(&both->type(builtin->descriptor()), *both).findIn(*both)->fields().size(),
                 7U);
    }

    void leavesALaterFormatAlone() {
        const test::SchemaFolder folder;
        SchemaLibrary library(folder.write("library.json", R"({"version": 2})"));
        QVERIFY(!library.add({"/a"}));
        QCOMPARE(library.sources().size(), 1U);
        QCOMPARE(test::readFile(folder.path("library.json")), R"({"version": 2})");
    }

    void setsADamagedFileAside() {
        const test::SchemaFolder folder;
        SchemaLibrary library(folder.write("library.json", "{\"vers"));
        QVERIFY(!library.read());
        QCOMPARE(test::readFile(folder.path("library.json.damaged")), "{\"vers");
        PG_VERIFY_OK(library.add({"/a"}));
    }
};

PG_TEST_SUITE(SchemaLibraryTest)

} // namespace pg

#include "schema_library_test.moc"
