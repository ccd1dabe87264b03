#include "proto/io/file_source.h"
#include "tests/support/opened.h"
#include "tests/support/suite.h"

namespace pg {

class CorpusOpenTest : public QObject {
    Q_OBJECT

    static QString containerOf(const Format& format) {
        QStringList parts;
        if (format.framing)
            parts += format.framing == Syntax::TfRecord ? "tfrecord"
                     : format.framing == Syntax::Grpc   ? "grpc"
                                                        : "delimited";
        for (const Wrapping wrapping : format.wrappings)
            parts += wrapping == Wrapping::Gzip ? "gzip" : wrapping == Wrapping::Zlib ? "zlib" : "other";
        return parts.isEmpty() ? "plain" : parts.join('-');
    }

    static std::string expectedType(const test::CorpusFile& file) {
        return SchemaSet::builtin()->find(file.type.toStdString()) ? file.type.toStdString() : "none";
    }

    static bool isAmongFirstThree(const Document& document, const std::string& type) {
        const auto first =
            std::span(document.candidates).first(std::min<std::size_t>(3, document.candidates.size()));
        return std::ranges::any_of(
            first, [&](const Candidate& each) { return each.descriptor->full_name() == type; });
    }

    static void addFiles() {
        PG_REQUIRE_SHARED();
        QTest::addColumn<test::CorpusFile>("file");
        for (const test::CorpusFile& file : test::corpus())
            QTest::newRow(qPrintable(file.path)) << file;
        for (const QString& name : QDir(test::sharedPath("brief")).entryList({"*.pbtxt"}))
            QTest::newRow(qPrintable(name)) << test::CorpusFile{
                "../brief/" + name, "text", "plain", "third_party.tensorflow.tools.api.TFAPIObject"};
    }

private Q_SLOTS:
    void opensAsTheManifestSaysAndSavesTheSameBytes_data() { addFiles(); }
    void opensAsTheManifestSaysAndSavesTheSameBytes() {
        QFETCH(const test::CorpusFile, file);
        const Document document = test::granted(openFile(file.absolutePath(), {}));
        QCOMPARE(document.format.encoding, file.encoding == "text" ? Encoding::Text : Encoding::Binary);
        QCOMPARE(containerOf(document.format), file.container);
        QCOMPARE(test::typeNameOf(document), expectedType(file));
        QVERIFY(document.notices.empty());
        QVERIFY(test::savedBytes(document) == test::readFile(file.absolutePath()));
    }

    void isDetectedWithoutItsName_data() { addFiles(); }
    void isDetectedWithoutItsName() {
        QFETCH(const test::CorpusFile, file);
        const Rope bytes(test::readFile(file.absolutePath()));
        const Document document = test::granted(openBytes(bytes, "data.pb", {}));
        QCOMPARE(containerOf(document.format), file.container);
        if (bytes.size() < 32 && !document.interpretation->type && expectedType(file) != "none")
            QVERIFY(isAmongFirstThree(document, expectedType(file)));
        else
            QCOMPARE(test::typeNameOf(document), expectedType(file));
    }

    void keepsItsFormatAndGetsNoWrongTypeWhenCut_data() { addFiles(); }
    void keepsItsFormatAndGetsNoWrongTypeWhenCut() {
        QFETCH(const test::CorpusFile, file);
        std::string bytes = test::readFile(file.absolutePath());
        bytes.resize(bytes.size() * 2 / 3);
        const Document document = test::openContent(bytes);
        QCOMPARE(document.format.encoding, file.encoding == "text" ? Encoding::Text : Encoding::Binary);
        QCOMPARE(containerOf(document.format), file.container);
        QVERIFY(test::savedBytes(document) == bytes);
        // Without its last field, a buf image is a descriptor set.
        const bool isLargeEnough = document.history.current().bytes().size() > 2000;
        if (isLargeEnough || (document.interpretation->type && !file.type.startsWith("buf.")))
            QCOMPARE(test::typeNameOf(document), expectedType(file));
    }
};

PG_TEST_SUITE(CorpusOpenTest)

} // namespace pg

#include "corpus_open_test.moc"
