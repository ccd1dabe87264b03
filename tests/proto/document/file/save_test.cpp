#include "proto/document/check.h"
#include "proto/document/file/origin.h"
#include "proto/document/file/parser_limits.h"
#include "proto/io/file_source.h"
#include "proto/io/varint.h"
#include "tests/support/faults.h"
#include "tests/support/opened.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

#include <google/protobuf/descriptor.pb.h>

namespace pg {

class SaveTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_path = m_folder.filePath("graph.pb");

    Document openWritten(std::string_view bytes, const OpenOptions& options = {}) const {
        QFile::remove(m_path);
        test::writeFile(m_path, bytes);
        return test::granted(openFile(m_path, options));
    }

    static std::string largeGraph(std::string_view name) {
        return test::graphOf({name}, largestInMemory + 1);
    }

private Q_SLOTS:
    void savesOverTheMappedFileAndUndoesPastThat() {
        Document document = openWritten(largeGraph("a"));
        test::setAt(document, "node[0].name", "longer");
        PG_VERIFY_OK(test::saveInPlace(document));
        QVERIFY(test::readFile(m_path) == largeGraph("longer"));
        document.history.undo();
        PG_VERIFY_OK(test::saveInPlace(document));
        QVERIFY(test::readFile(m_path) == largeGraph("a"));
    }

    void leavesTheFileWholeOnAFullDisk_data() {
        QTest::addColumn<Offset>("tensorSize");
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<Offset>("room");
        QTest::newRow("no room at all") << Offset{0} << QByteArray("b") << Offset{0};
        QTest::newRow("held in memory") << Offset{2 << 20} << QByteArray("b") << Offset{1 << 20};
        QTest::newRow("copied by the kernel") << largestInMemory << QByteArray("b") << Offset{1 << 20};
        QTest::newRow("copied with a shift") << largestInMemory << QByteArray("longer") << Offset{1 << 20};
    }
    void leavesTheFileWholeOnAFullDisk() {
        QFETCH(Offset, tensorSize);
        QFETCH(QByteArray, name);
        QFETCH(Offset, room);
        test::SmallDisk disk(m_folder.path(), 2 * tensorSize + (1 << 20));
        PG_REQUIRE_MOUNTED(disk);
        Document document = openWritten(test::graphOf({"a"}, tensorSize));
        test::setAt(document, "node[0].name", name.toStdString());
        disk.fill(room);
        const Status saved = test::saveInPlace(document);
        QVERIFY(!saved);
        QVERIFY2(saved.error().message.contains(test::SmallDisk::complaint()),
                 qPrintable(saved.error().message));
        QVERIFY(test::readFile(m_path) == test::graphOf({"a"}, tensorSize));
        QCOMPARE(QDir(m_folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList("graph.pb"));
        disk.makeRoom();
        PG_VERIFY_OK(test::saveInPlace(document));
        QVERIFY(test::readFile(m_path) == test::graphOf({name.toStdString()}, tensorSize));
    }

    void refusesToOverwriteAnotherProgramsWork() {
        Document document = openWritten(test::graphOf({"a"}));
        test::setAt(document, "node[0].name", "mine");
        test::writeFile(m_path, test::graphOf({"b"}));
        QCOMPARE(test::saveInPlace(document).error().kind, Error::Kind::Refused);
        QCOMPARE(test::readFile(m_path), test::graphOf({"b"}));

        SaveRequest request = SaveRequest::of(document);
        request.overwriteOutsideChanges = true;
        PG_VERIFY_OK(saveFile(request, m_path));
        QCOMPARE(test::readFile(m_path), test::graphOf({"mine"}));
    }

    void savesOverAFileThatWasOnlyTouchedOrDeleted() {
        Document document = openWritten(test::graphOf({"a"}));
        test::rewriteInPlace(m_path, 0, "\n");
        QCOMPARE(glanceAtFile(*document.origin), OutsideChange::Changed);
        PG_VERIFY_OK(test::saveInPlace(document));
        QVERIFY(QFile::remove(m_path));
        QCOMPARE(inspectFile(*document.origin), OutsideChange::Deleted);
        PG_VERIFY_OK(test::saveInPlace(document));
        QCOMPARE(test::readFile(m_path), test::graphOf({"a"}));
    }

    void neverMixesOldAndNewBytes() {
        Document document = openWritten(largeGraph("a"));
        test::setAt(document, "node[0].name", "mine");
        test::rewriteInPlace(m_path, 1 << 20, "theirs");
        SaveRequest request = SaveRequest::of(document);
        request.overwriteOutsideChanges = true;
        QCOMPARE(saveFile(request, m_folder.filePath("copy.pb")).error().kind, Error::Kind::Io);
        QVERIFY(!QFile::exists(m_folder.filePath("copy.pb")));
    }

#ifdef Q_OS_UNIX
    void readsOnAfterTheMappedFileIsTruncated() {
        Document document = openWritten(largeGraph("a") + test::graphOf({"b", "c"}));
        const Node nodes = document.root().child("node");
        QCOMPARE(nodes.count(), 4);
        QVERIFY(QFile::resize(m_path, 100));
        PG_VERIFY_OK(check(document.root()));
        QCOMPARE(nodes.at(0).child("name").string(), "a");
        QCOMPARE(nodes.at(3).child("name").string(), "");
        QVERIFY(!test::saveInPlace(document));
    }

    void keepsTheOldBytesOfAMappedFileThatWasReplaced() {
        Document document = openWritten(largeGraph("a"));
        test::setAt(document, "node[0].name", "mine");
        QVERIFY(QFile::remove(m_path));
        test::writeFile(m_path, "theirs");
        QCOMPARE(test::saveInPlace(document).error().kind, Error::Kind::Refused);
        QCOMPARE(test::readFile(m_path), "theirs");
        QVERIFY(test::savedBytes(document) == largeGraph("mine"));
    }
#endif

    void savesFromThePrivateCopyWhateverBecameOfTheFile() {
        Document document = openWritten(largeGraph("a"));
        test::setAt(document, "node[0].name", "mine");
        PG_VERIFY_OK(makePrivate(document.history.saved().bytes()));
        test::writeFile(m_path, "theirs");
        QCOMPARE(test::saveInPlace(document).error().kind, Error::Kind::Refused);
        PG_VERIFY_OK(saveFile(SaveRequest::of(document), m_folder.filePath("mine.pb")));
        QVERIFY(test::readFile(m_folder.filePath("mine.pb")) == largeGraph("mine"));
    }

    void asksBeforeDroppingATailThatCannotBeDecoded() {
        const std::string archive = deflateFrame(test::graphOf({"a"}), Rope().span()) + "tail";
        Document document = openWritten(archive);
        QCOMPARE(document.notices.size(), 1U);
        QCOMPARE(test::savedBytes(document), archive);
        test::setAt(document, "node[0].name", "b");
        QCOMPARE(test::saveInPlace(document).error().kind, Error::Kind::Loss);

        SaveRequest request = SaveRequest::of(document);
        request.allowLoss = true;
        document.origin = test::granted(saveFile(request, m_path));
        PG_VERIFY_OK(test::saveInPlace(document));
        QCOMPARE(*inflateFrame(Rope(test::readFile(m_path)).span()), test::graphOf({"b"}));
    }

    void asksBeforeReformattingJson() {
        const std::string json = R"({ "node" : [{"name":"a"}] })";
        Document document = openWritten(json, {.typeName = "GraphDef"});
        QCOMPARE(test::savedBytes(document), json);
        test::setAt(document, "node[0].name", "b");
        SaveRequest request = SaveRequest::of(document);
        QCOMPARE(saveFile(request, m_path).error().kind, Error::Kind::Loss);
        request.allowReformat = true;
        PG_VERIFY_OK(saveFile(request, m_path));
        QCOMPARE(test::granted(reopen(document)).root().child("node").at(0).child("name").string(), "b");
    }

    void savesOneMessageWithItsComments() {
        const Document document =
            test::openContent("node {\n  # why\n  name: 'a'\n}\n", {.typeName = "GraphDef"});
        const Node node = document.root().child("node").at(0);
        PG_VERIFY_OK(saveFile({node, {}, {Encoding::Text}}, m_path));
        QCOMPARE(test::readFile(m_path), "\n  # why\n  name: 'a'\n");
        PG_VERIFY_OK(saveFile({node, {}, {Encoding::Binary}}, m_path));
        QCOMPARE(test::readFile(m_path), test::wireField(1, "a"));
    }

    void savesSelectedRecordsAsANewStream() {
        const Document document = test::openContent(
            test::framed(Syntax::TfRecord, {"\x08\x01", "\x08\x02", "\x08\x03", "\x08\x04"}));
        const std::vector<Range> chosen{{0, 1}, {2, 4}};
        PG_VERIFY_OK(saveFile({selectRecords(document.root(), chosen), {}, document.format}, m_path));
        QCOMPARE(test::readFile(m_path),
                 test::framed(Syntax::TfRecord, {"\x08\x01", "\x08\x03", "\x08\x04"}));
    }

    void warnsOfTheDepthThatLibprotobufRefuses() {
        std::string nested;
        for (int depth = 1; depth <= 102; ++depth) {
            nested = test::wireField(3, nested);
            const Document document = test::openContent(
                nested, {.typeName = "google.protobuf.DescriptorProto", .framing = Syntax::Wire});
            SaveRequest request = SaveRequest::of(document);
            request.stopAtParserLimits = true;
            StringSink sink;
            QCOMPARE(saveTo(request, sink).ok(), pb::DescriptorProto().ParseFromString(nested));
        }
    }

#ifdef Q_OS_UNIX
    void warnsOfTwoGibibytes() {
        constexpr Offset size = (Offset{1} << 31) - 7;
        std::string head = "\n";
        appendVarint(head, size);
        test::writeFile(m_path, head);
        QVERIFY(QFile::resize(m_path, size + std::ssize(head)));
        Document document = test::granted(openFile(m_path, {.typeName = "onnx.StringStringEntryProto"}));
        QVERIFY(!warnOfParserLimits(SaveRequest::of(document)));
        test::setAt(document, "value", "x");
        QVERIFY(warnOfParserLimits(SaveRequest::of(document)).value_or("").contains("2 GiB"));
    }
#endif
};

PG_TEST_SUITE(SaveTest)

} // namespace pg

#include "save_test.moc"
