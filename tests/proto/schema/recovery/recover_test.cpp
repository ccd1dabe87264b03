#include "proto/io/compression.h"
#include "proto/schema/recovery/recover.h"
#include "proto/schema/reference/comments.h"
#include "proto/schema/reference/schema_export.h"
#include "tests/support/files.h"
#include "tests/support/schemas.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace pg {

class RecoverTest : public QObject {
    Q_OBJECT

    static QStringList shopFiles() { return {"shop/legacy.proto", "shop/order.proto"}; }

    void verifyRoundTripFrom(const QString& source) const {
        QVERIFY(isSchemaSource(source));
        const auto loaded = loadSchema(source);
        PG_VERIFY_OK(loaded);
        QCOMPARE(test::problemsOf(*loaded), "");
        QCOMPARE(loaded->fileCount(), 2);
        const test::SchemaFolder exported;
        PG_VERIFY_OK(SchemaExport(loaded->pools).writeProtoFolder(exported.path()));
        QCOMPARE(test::compiledByProtoc(exported.path(), shopFiles()).SerializeAsString(),
                 m_shop.SerializeAsString());
    }

    static std::string goByteSlice(const std::string& bytes) {
        const QByteArray numbers =
            "0x" + QByteArray::fromStdString(bytes).toHex(' ').replace(" ", ",\r\n\t0x");
        return "var descriptor = []byte{\n\t// 7 bytes, it's said\n\t" + numbers.toStdString() + ",\n}\n";
    }

    static Findings recoveredFromCode(const std::string& source) {
        Findings findings;
        recoverFromCode(source, "code", findings);
        return findings;
    }

    pb::FileDescriptorSet m_shop;

private Q_SLOTS:
    void initTestCase() { m_shop = test::compiledByProtoc(test::shopSchemas(), shopFiles()); }

    void survivesGeneratedCode_data() {
        QTest::addColumn<QString>("language");
        for (const char* language : {"java", "csharp", "python", "cpp"})
            QTest::newRow(language) << language;
    }

    void survivesGeneratedCode() {
        QFETCH(QString, language);
        const test::SchemaFolder generated;
        test::protocOutput(
            QStringList{"-I" + test::shopSchemas(), "--" + language + "_out=" + generated.path()} +
            shopFiles());
        verifyRoundTripFrom(generated.path());
    }

    void survivesGo() {
        verifyRoundTripFrom(test::projectPath("tests/data/shop.pb.go"));
        const test::SchemaFolder folder;
        const std::string legacy = m_shop.file(0).SerializeAsString();
        const std::string order = m_shop.file(1).SerializeAsString();
        verifyRoundTripFrom(
            folder.write("older.pb.go", goByteSlice(legacy) + goByteSlice(deflateFrame(order, {}))));
    }

    void survivesGoStrings() {
        std::string source;
        for (const pb::FileDescriptorProto& file : m_shop.file()) {
            source += "const rawDesc = \"\"";
            for (const char byte : file.SerializeAsString()) {
                source += source.back() == '"' ? " +\n\t\"" : "";
                source += byte == '\n' ? "\\n\"" : "\\x" + QByteArray(1, byte).toHex().toStdString();
            }
            source += "\"\n\n";
        }
        const test::SchemaFolder folder;
        verifyRoundTripFrom(folder.write("newer.pb.go", source));
    }

    void survivesACompiledProgram() { verifyRoundTripFrom(test::shopClient()); }

    /// Built by javac and mcs from the descriptor constants of the generated code.
    void survivesManagedCode() {
        verifyRoundTripFrom(test::projectPath("tests/data/shop.jar"));
        verifyRoundTripFrom(test::projectPath("tests/data/shop.dll"));
    }

    void prefersSourceToItsGeneratedCode() {
        const test::SchemaFolder folder;
        folder.write("shop.pb.go", test::readFile(test::projectPath("tests/data/shop.pb.go")));
        folder.write("include/shop/legacy.proto", test::readFile(test::shopSchemas() + "/shop/legacy.proto"));
        verifyRoundTripFrom(folder.path());
        QVERIFY(!commentOf(test::messageIn(*loadSchema(folder.path()), "shop.legacy.Receipt")).isEmpty());
    }

    void separatesNeighboursInAProgram() {
        const std::string legacy = m_shop.file(0).SerializeAsString();
        const std::string order = m_shop.file(1).SerializeAsString();
        const test::SchemaFolder folder;
        verifyRoundTripFrom(folder.write("touching", "\177ELF\n\007x.proto" + legacy + order + "\"\003abc"));
        verifyRoundTripFrom(folder.write("gzip", "\177ELF" + deflateFrame(order, {}) + "pad" +
                                                     deflateFrame(legacy, {}) + "rest"));
    }

    void joinsTheLongFormsOfLargeDescriptors() {
        const test::SchemaFolder folder;
        std::string source = "syntax = \"proto3\";";
        for (int i = 0; i < 300; ++i)
            source +=
                "enum E" + std::to_string(i) + " { V" + std::to_string(i) + std::string(240, 'X') + " = 0; }";
        folder.write("big.proto", source);
        test::protocOutput(
            {"-I" + folder.path(), "--cpp_out=" + folder.path(), "--java_out=" + folder.path(), "big.proto"});
        for (const char* name : {"big.pb.cc", "Big.java"}) {
            const Findings findings = recoveredFromCode(test::readFile(folder.path(name)));
            QVERIFY(findings.problems.empty());
            QCOMPARE(findings.files.size(), 1U);
            QCOMPARE(findings.files[0]->proto.enum_type_size(), 300);
        }
    }

    void readsOtherSpellings_data();

    void readsOtherSpellings() {
        QFETCH(QByteArray, source);
        const Findings findings = recoveredFromCode(source.toStdString());
        QVERIFY(findings.problems.empty());
        QCOMPARE(findings.files.size(), 1U);
        QCOMPARE(findings.files[0]->proto.message_type(0).name(), "M");
        QCOMPARE(findings.files[0]->proto.options().java_package(), "é");
    }

    void saysThatCodeWasCut() {
        const std::string whole = test::readFile(test::projectPath("tests/data/shop.pb.go"));
        const test::SchemaFolder folder;
        const auto loaded = loadSchema(folder.write("cut.go", whole.substr(0, whole.size() - 400)));
        PG_VERIFY_OK(loaded);
        QVERIFY(test::problemsOf(*loaded).contains("shop/order.proto was cut"));
        QVERIFY(!test::messageIn(*loaded, "shop.Order")->FindFieldByName("customer_email")->has_presence());
    }

    void withstandsDamage() {
        QRandomGenerator random(4);
        const test::SchemaFolder folder;
        const std::string code = test::readFile(test::projectPath("tests/data/shop.pb.go"));
        const std::string program = "\177ELF" + m_shop.SerializeAsString();
        int loadedCount = 0;
        for (int round = 0; round < 100; ++round) {
            std::string bytes = round % 2 ? code : program;
            for (int i = 0; i < 3; ++i)
                bytes[random.bounded(static_cast<int>(bytes.size()))] =
                    static_cast<char>(random.bounded(256));
            bytes.resize(bytes.size() - random.bounded(static_cast<int>(bytes.size() / 4)));
            const auto loaded = loadSchema(folder.write("damaged.go", bytes));
            QVERIFY(loaded ? !SchemaExport(loaded->pools).protoSource().empty()
                           : !loaded.error().message.isEmpty());
            loadedCount += loaded ? 1 : 0;
        }
        QVERIFY(loadedCount > 10);
    }

    void readsPagesCopiedFromTheWeb() {
        PG_REQUIRE_SHARED();
        const auto saver = loadSchema(test::sharedPath("brief/Saver.cs"));
        PG_VERIFY_OK(saver);
        QCOMPARE(test::problemsOf(*saver), "");
        QCOMPARE(test::messageIn(*saver, "tensorflow.SaverDef")->field_count(), 7);
        QVERIFY(!commentOf(test::messageIn(*saver, "tensorflow.SaverDef")).isEmpty());

        const auto meta = loadSchema(test::sharedPath("brief/MetaGraphProtos.java"));
        PG_VERIFY_OK(meta);
        QCOMPARE(meta->problems.size(), 1U);
        QVERIFY(test::problemsOf(*meta).contains("was cut"));
        QVERIFY(test::messageIn(*meta, "tensorflow.CollectionDef"));
        QCOMPARE(test::messageIn(*meta, "tensorflow.MetaGraphDef")
                     ->FindFieldByName("saver_def")
                     ->message_type()
                     ->field_count(),
                 7);
    }
};

// Outside the class, since moc cannot read these raw strings.
void RecoverTest::readsOtherSpellings_data() {
    QTest::addColumn<QByteArray>("source");
    QTest::newRow("old Python") << QByteArray(R"(# don't
            serialized_options=b'\n\003org', serialized_pb=_b('\n\x07\x61.proto\"\x03\n\x01M\x42\x04\n\x02\xc3\xa9'))");
    QTest::newRow("decompiled Java") << QByteArray(
        R"(f(new String[]{"\n\u0007a.proto\"\u0003", "\n\u0001MB\u0004\n\u0002\u00c3©"});)");
    QTest::newRow("Go") << QByteArray(
        R"(const d = "" + "\n" + "\aa.proto\"\x03\n\x01MB\x04\n\x02\u00e9"; x)");
    QTest::newRow("unpadded base64") << QByteArray(
        R"(fileDesc("CgdhLnByb3RvIgMK" + /* , */ "AU1CBAoCw6k", []);)");
}

PG_TEST_SUITE(RecoverTest)

} // namespace pg

#include "recover_test.moc"
