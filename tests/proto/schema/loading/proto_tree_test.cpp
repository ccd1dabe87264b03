#include "proto/schema/compat.h"
#include "proto/schema/loading/proto_header.h"
#include "proto/schema/reference/comments.h"
#include "tests/support/files.h"
#include "tests/support/schemas.h"
#include "tests/support/suite.h"

#include <QStringEncoder>

namespace pg {

class ProtoTreeTest : public QObject {
    Q_OBJECT

    static std::string proto3(const std::string& body) { return "syntax = \"proto3\";\n" + body; }
    static std::string fileNameOf(const LoadedSchema& schema, const std::string& message) {
        const pb::Descriptor* found = test::messageIn(schema, message);
        return found ? std::string(found->file()->name()) : "no " + message;
    }

private Q_SLOTS:
    void findsTheRootAboveAFile() {
        const auto loaded = loadSchema(test::shopSchemas() + "/shop/order.proto");
        PG_VERIFY_OK(loaded);
        QCOMPARE(test::problemsOf(*loaded), "");
        QCOMPARE(loaded->pools.size(), 1U);
        QCOMPARE(loaded->fileCount(), 2);
        QCOMPARE(fileNameOf(*loaded, "shop.Order"), "shop/order.proto");
        QVERIFY(loaded->watched.contains(test::shopSchemas() + "/shop/legacy.proto"));
        QCOMPARE(commentOf(test::messageIn(*loaded, "shop.Order")->field(1)), "Where the receipt goes.");
    }

    void findsSeveralRootsInARepository() {
        const test::SchemaFolder folder;
        folder.write("api/src/app/a.proto",
                     proto3(R"(import "lib/b.proto"; import "tensorflow/core/framework/graph.proto";
                                                      message A { B b = 1; tensorflow.GraphDef graph = 2; })"));
        folder.write("vendor/x/lib/b.proto", proto3("message B {}"));
        folder.write("vendor/x/lib/c.proto", proto3(R"(import "b.proto"; message C { B b = 1; })"));
        folder.write(".git/hidden.proto", "nonsense");
        folder.write("README.md", "message in a bottle");
        const auto loaded = loadSchema(folder.path());
        PG_VERIFY_OK(loaded);
        QCOMPARE(test::problemsOf(*loaded), "");
        QCOMPARE(loaded->fileCount(), 3);
        QCOMPARE(fileNameOf(*loaded, "B"), "lib/b.proto");
        QCOMPARE(test::messageIn(*loaded, "C")->field(0)->message_type(), test::messageIn(*loaded, "B"));
        QVERIFY(loaded->watched.contains(folder.path("vendor/x/lib")));
    }

    void takesRootsFromBuf_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("yaml");
        QTest::newRow("v2") << "buf.yaml"
                            << QByteArray("version: v2\r\nmodules:\r\n  - path: one # first\r\n  - name: "
                                          "x\r\n    path: \"two\"\r\n");
        QTest::newRow("work") << "buf.work.yaml"
                              << QByteArray("version: v1\ndirectories:\n  - one\n  - two\n");
        QTest::newRow("v1beta1") << "buf.yaml" << QByteArray("build:\n  roots: [one, 'two']\n");
    }

    void takesRootsFromBuf() {
        QFETCH(QString, name);
        QFETCH(QByteArray, yaml);
        const test::SchemaFolder folder;
        folder.write(name, yaml.toStdString());
        folder.write("two/t/b.proto", proto3("message B {}"));
        const auto loaded = loadSchema(
            folder.write("one/s/a.proto", proto3(R"(import "t/b.proto"; message A { B b = 1; })")));
        PG_VERIFY_OK(loaded);
        QCOMPARE(test::problemsOf(*loaded), "");
        QCOMPARE(fileNameOf(*loaded, "A"), "s/a.proto");
    }

    void usesImportFoldersAndFlattenedTrees() {
        const test::SchemaFolder folder;
        folder.write("elsewhere/t/b.proto", proto3("message B {}"));
        folder.write("flat/c.proto", proto3("package acme; message C {}"));
        const QString main =
            folder.write("flat/a.proto", proto3(R"(import "t/b.proto"; import "acme/deep/c.proto";
                                                                    message A { B b = 1; acme.C c = 2; })"));
        const auto loaded = loadSchema(main, {folder.path("elsewhere")});
        PG_VERIFY_OK(loaded);
        QCOMPARE(test::problemsOf(*loaded), "");
        QCOMPARE(loaded->fileCount(), 3);
    }

    void locatesErrors_data() {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<Count>("line");
        QTest::addColumn<Count>("column");
        QTest::newRow("syntax") << QByteArray("syntax = \"proto3\";\nmessage A {\n  int32 a = ;\n}")
                                << Count(3) << Count(13);
        QTest::newRow("type") << QByteArray("syntax = \"proto3\";\r\nmessage A {\r\n  Nope a = 1;\r\n}")
                              << Count(3) << Count(3);
        QTest::newRow("mark, no syntax")
            << QByteArray("\xef\xbb\xbfmessage A { optional Nope a = 1; }") << Count(1) << Count(22);
    }

    void locatesErrors() {
        QFETCH(QByteArray, source);
        const test::SchemaFolder folder;
        const auto loaded = loadSchema(folder.write("a.proto", source.toStdString()));
        QVERIFY(!loaded);
        QCOMPARE(loaded.error().where.file, folder.path("a.proto"));
        QTEST(loaded.error().where.line, "line");
        QTEST(loaded.error().where.column, "column");
    }

    void aBrokenFileHidesNoOther() {
        const test::SchemaFolder folder;
        folder.write("bad.proto", proto3("message Bad {"));
        folder.write("good.proto", proto3("message Good {}"));
        folder.write("user.proto",
                     proto3("import \"bad.proto\";\nmessage User { Bad bad = 1; int32 id = 2; }"));
        const auto loaded = loadSchema(folder.path());
        PG_VERIFY_OK(loaded);
        QVERIFY(test::messageIn(*loaded, "Good") && test::messageIn(*loaded, "User") &&
                !test::messageIn(*loaded, "Bad"));
        QCOMPARE(loaded->problems.size(), 2U);
        QCOMPARE(loaded->problems[1].where.line, 2);
        QVERIFY(loaded->watched.contains(folder.path("bad.proto")));
    }

    void aMissingImportLeavesTheRestUsable() {
        const test::SchemaFolder folder;
        const auto loaded = loadSchema(folder.write("a.proto", proto3(R"(import "validate/validate.proto";
            message A { string name = 1 [(validate.rules).string.min_len = 1]; })")));
        PG_VERIFY_OK(loaded);
        QVERIFY(test::messageIn(*loaded, "A"));
        QVERIFY(test::problemsOf(*loaded).contains("\"validate/validate.proto\" was not found"));
    }

    void survivesCirclesAndDeepNesting() {
        const test::SchemaFolder folder;
        folder.write("a.proto", proto3(R"(import "b.proto"; message A {})"));
        folder.write("b.proto", proto3(R"(import "a.proto"; message B {})"));
        folder.write("deep.proto", proto3(QByteArray("message M {").repeated(100'000).toStdString()));
        const auto loaded = loadSchema(folder.path());
        PG_VERIFY_OK(loaded);
        QVERIFY(test::problemsOf(*loaded).contains("circle"));
        QVERIFY(test::problemsOf(*loaded).contains("nest at most"));
    }

    void keepsTwoVersionsOfOneType() {
        const test::SchemaFolder folder;
        for (const std::string version : {"1", "2"}) {
            const QString root = QString::fromStdString("v" + version);
            folder.write(root + "/m.proto", proto3("message M { int32 a = " + version + "; }"));
            folder.write(root + "/user.proto",
                         proto3("import \"m.proto\"; message User" + version + " { M m = 1; }"));
        }
        const auto loaded = loadSchema(folder.path());
        PG_VERIFY_OK(loaded);
        QCOMPARE(test::problemsOf(*loaded), "");
        QCOMPARE(loaded->pools.size(), 2U);
        QCOMPARE(test::messageIn(*loaded, "User1")->field(0)->message_type()->field(0)->number(), 1);
        QCOMPARE(test::messageIn(*loaded, "User2")->field(0)->message_type()->field(0)->number(), 2);
    }

    void vendoredCopiesCountOnce() {
        const test::SchemaFolder folder;
        for (const QString root : {"one", "two"}) {
            folder.write(root + "/lib/m.proto", proto3("message M {}"));
            folder.write(root + "/lib/user.proto",
                         proto3(R"(import "lib/m.proto"; message User { M m = 1; })"));
        }
        const auto loaded = loadSchema(folder.path());
        PG_VERIFY_OK(loaded);
        QCOMPARE(loaded->fileCount(), 2);
        QCOMPARE(fileNameOf(*loaded, "User"), "lib/user.proto");
    }

    void recognisesSourceByContent() {
        const test::SchemaFolder folder;
        const QString source = "// Licence\r\npackage p;\r\nmessage A { optional int32 a = 1; }\r\n";
        const QByteArray wide =
            QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom).encode(source);
        for (const QString& path :
             {folder.write("a.txt", source.toStdString()), folder.write("wide", wide.toStdString())}) {
            QVERIFY(isSchemaSource(path));
            const auto loaded = loadSchema(path);
            PG_VERIFY_OK(loaded);
            QVERIFY(test::messageIn(*loaded, "p.A"));
        }
        for (const char* data : {"syntax: \"proto3\"", "message { a: 1 }", "# comment\na: 1", "\x08\x01"})
            QVERIFY2(!isSchemaSource(folder.write("data.proto", data)), data);
    }

    void noCorpusFileIsMistakenForASchema() {
        PG_REQUIRE_SHARED();
        for (const test::CorpusFile& file : test::corpus())
            QVERIFY2(!isSchemaSource(file.absolutePath()), qPrintable(file.path));
        QVERIFY(!isSchemaSource(test::sharedPath("corpus/made-with-tensorflow/keras_saved_model")));
    }

    void readsEditionsOrSaysWhyNot() {
        const test::SchemaFolder folder;
        const auto loaded = loadSchema(folder.write("a.proto", R"(edition = "2023";
            message A { A next = 1 [features.message_encoding = DELIMITED]; })"));
        if (!PG_PROTOBUF_HAS_EDITIONS) {
            QVERIFY(!loaded && loaded.error().message.contains("editions"));
            return;
        }
        PG_VERIFY_OK(loaded);
        QCOMPARE(test::messageIn(*loaded, "A")->field(0)->type(), pb::FieldDescriptor::TYPE_GROUP);
    }

    void saysWhenThereIsNothing() {
        const test::SchemaFolder folder;
        QCOMPARE(loadSchema(folder.path()).error().kind, Error::Kind::NotFound);
        QCOMPARE(loadSchema(folder.path("absent")).error().kind, Error::Kind::Io);
        QCOMPARE(loadSchema(folder.write("data", test::fromHex("0a 02 0a 00"))).error().kind,
                 Error::Kind::NotFound);
        Progress progress;
        progress.cancel();
        QCOMPARE(loadSchema(test::shopSchemas(), {}, progress).error().kind, Error::Kind::Cancelled);
    }

    void followsHeaders() {
        const test::SchemaFolder folder;
        const QString schema = folder.write("protos/a.proto", "");
        const QString extra = folder.write("data/extra.proto", "");
        const auto named = [&](const std::string& head) {
            return protoFilesNamedBy(folder.write("data/x.txtpb", head));
        };
        QCOMPARE(named("\xef\xbb\xbf# Licence\r\n\r\n# proto-file: protos/a.proto\r\n# proto-import: "
                       "extra.proto\r\n"),
                 (QStringList{schema, extra}));
        QCOMPARE(named("# proto-file: ../protos/a.proto"), QStringList{schema});
        QCOMPARE(named("# proto-file: //third_party/protos/a.proto"), QStringList{schema});
        QCOMPARE(named("# proto-file: " + schema.toStdString()), QStringList{schema});
        QCOMPARE(named("a: 1\n# proto-file: protos/a.proto"), QStringList());
        const QString far = folder.write("far/b.proto", "");
        QCOMPARE(protoFilesNamedBy("# proto-file: file://" + far.toStdString(), folder.path("x")),
                 QStringList());
    }
};

PG_TEST_SUITE(ProtoTreeTest)

} // namespace pg

#include "proto_tree_test.moc"
