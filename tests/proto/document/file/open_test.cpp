#include "proto/document/file/layer.h"
#include "proto/document/path/path.h"
#include "tests/support/opened.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QStringEncoder>

namespace pg {

class OpenTest : public QObject {
    Q_OBJECT

    static std::string compressed(std::string_view content, Codec codec = Codec::Gzip) {
        StringSink out;
        const auto sink = deflatingSink(codec, out);
        return sink->write(content) && sink->finish() ? out.take() : "";
    }

    static QString formatOf(std::string bytes, const OpenOptions& options = {}) {
        const Result<Document> document = openBytes(Rope(std::move(bytes)), "METADATA.pb", options);
        return document ? document->format.describe() : document.error().message;
    }

    const std::vector<std::string> m_records{test::graphOf({"a"}), test::graphOf({"bb"}), "",
                                             test::graphOf({"ccc"}), test::graphOf({"dddd"})};

private Q_SLOTS:
    void tellsTheEncoding_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("format");
        const auto row = [](const char* name, const std::string& bytes, const char* format) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes) << format;
        };
        row("empty", "", "binary");
        row("text named .pb", "s: \"x\"", "text");
        row("comments only", "# nothing yet\n", "text");
        row("byte order mark and CRLF", "\xef\xbb\xbf# c\r\nm {\r\n  i: 1\r\n}\r\n", "text");
        row("after a blank line", "\nm { i: 1 }\n", "text");
        row("extension first", "[u.ext]: 5\n", "text");
        row("list of bytes", "r: [8, 1]", "text");
        row("after a long licence", '#' + std::string(9000, '-') + "\ni: 1\n", "text");
        row("one long string", "s: \"" + std::string(9000, 'x') + "\"\n", "text");
        row("broken text", "a: 1\nb \"x\"\nc {\n", "text");
        row("control character in a string", "a: 1\nb: \"\x01\"\n", "text");
        row("field numbers", "1: 5\n2 {\n  1: \"x\"\n}\n", "text");
        row("short string", test::fromHex("0a 02 68 69"), "binary");
        row("string that reads as text", test::wireField(1, "host:12345"), "binary");
        row("string of hex digits", test::wireField(1, "08010801080108010801080108010801"), "binary");
        row("trailing newline", test::fromHex("08 01 0a"), "binary");
        row("zlib header by chance", test::fromHex("78 9c 01 08 01"), "binary");
        row("another zlib header", test::fromHex("08 1d 12 01 78"), "binary");
        row("one delimited record", test::fromHex("02 08 01"), "binary · delimited");
        row("record of 123 bytes", '{' + test::wireField(4, std::string(121, 'x')), "binary · delimited");
        row("one gRPC frame", test::fromHex("00 00000002 0801"), "binary · gRPC");
        row("empty gRPC frame", test::fromHex("00 00000000"), "binary · gRPC");
        row("cut gRPC frame", test::fromHex("00 00000020 0801 1205 61"), "binary · gRPC");
        row("gRPC-Web trailers", test::fromHex("80 0000000f") + "grpc-status:0\r\n", "binary · gRPC");
        row("gRPC-Web text", "AAAAAAIIAQ==gAAAAA9ncnBjLXN0YXR1czowDQo=", "binary · gRPC · base64");
        row("compressed text", compressed("i: 1\n", Codec::Zstd), "text · zstd");
        row("base64 of gzip", toBase64Text(compressed("\x08\x01")), "binary · gzip · base64");
        row("quoted base64", "\"CAESAXg=\"", "binary · base64 · escaped string");
    }
    void tellsTheEncoding() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, format);
        QCOMPARE(formatOf(bytes.toStdString()), format);
        QCOMPARE(test::savedBytes(test::openContent(bytes.toStdString())), bytes.toStdString());
    }

    void tellsStreamsThatAreWholeCutOrDamagedAtTheStart() {
        for (const Syntax framing : {Syntax::TfRecord, Syntax::Delimited, Syntax::Grpc}) {
            const std::string whole = test::framed(framing, m_records);
            std::string damaged = whole;
            damaged[framing == Syntax::Grpc ? 5 : 1] = '\xff';
            for (const std::string& bytes : {whole, whole.substr(0, whole.size() - 7), damaged}) {
                const Document document = test::openContent(bytes);
                QCOMPARE(document.format.framing, framing);
                QCOMPARE(document.root().count(), 5);
                QCOMPARE(test::typeNameOf(document), "tensorflow.GraphDef");
            }
        }
    }

    void doesNotInflateAStreamWhoseFirstLengthLooksLikeAHeader() {
        for (const std::size_t size : {35615, 559903, 40056, 0xfeff})
            QCOMPARE(formatOf(test::framed(Syntax::TfRecord, {std::string(size, 'x')})), "binary · TFRecord");
    }

    void readsGzipOfATfRecordAndSavesItAsGzip() {
        Document document =
            test::openContent(compressed(test::fromHex("0200000000000000 78270b34 0801 14275611")));
        QCOMPARE(document.root().at(0).bytes().toString(), "\x08\x01");
        test::setAt(document, "[0].1", "2");
        QCOMPARE(*inflateFrame(Rope(test::savedBytes(document)).span()),
                 test::framed(Syntax::TfRecord, {"\x08\x02"}));
    }

    void obeysANamedEncodingAndFraming() {
        for (const char* spelt : {"0801", "08 96 01\n", "CJYB"})
            QCOMPARE(formatOf(spelt, {.encoding = Encoding::Binary}), "binary");
        QCOMPARE(formatOf("02 08 01", {.framing = Syntax::Delimited}), "binary · delimited · hex");
        QCOMPARE(formatOf("Dear reader, hello.", {.encoding = Encoding::Text}), "text");
        QCOMPARE(formatOf(test::fromHex("02 08 01"), {.framing = Syntax::Wire}), "binary");
        QCOMPARE(formatOf(compressed("\x08\x01"), {.framing = Syntax::Delimited}),
                 "binary · delimited · gzip");
    }

    void editsUtf16InItsOwnByteOrder() {
        for (const auto order : {QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            const auto encoded = [&](const QString& text) {
                return QByteArray(QStringEncoder(order, QStringConverter::Flag::WriteBom)(text))
                    .toStdString();
            };
            Document document = test::openContent(encoded("# 😀\r\ns: \"é\"\r\ni: 1\r\n"));
            QCOMPARE(document.root().child("s").string(), "é");
            test::setAt(document, "i", "2");
            QCOMPARE(test::savedBytes(document), encoded("# 😀\r\ns: \"é\"\r\ni: 2\r\n"));
        }
    }

    void readsJsonByItsKeys() {
        const std::string graph =
            R"({"node": [{"name": "a", "op": "Const", "attr": {"T": {"type": "DT_FLOAT"}}}]})";
        QCOMPARE(test::typeNameOf(test::openContent(graph)), "tensorflow.GraphDef");
        QCOMPARE(formatOf(graph + '\n' + graph + '\n'), "JSON Lines");
        QCOMPARE(test::typeNameOf(
                     test::openContent(R"({"modelCheckpointPath": "a", "allModelCheckpointPaths": ["a"]})")),
                 "tensorflow.CheckpointState");
        QCOMPARE(openBytes(Rope(std::string(R"({"colour": "red"})")), {}, {}).error().kind,
                 Error::Kind::NotFound);
    }

    void saysWhatAForeignFileIs() {
        using namespace std::string_literals;
        const std::vector<std::pair<std::string, QString>> files{
            {"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"s, "PNG"},
            {"PK\3\4\x14\0\0\0\0\0a.txt"s, "zip"},
            {"PK\3\4\x14\0\0\0metadata.json{\"keras_version\""s, ".keras"},
            {"\x1c\0\0\0TFL3\x14\0\x20\0"s, "TFLite"},
            {"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "git lfs pull"},
            {"\n\n<!DOCTYPE html>\n<html lang=\"en\">", "web page"},
            {"// c\nsyntax = \"proto3\";\nmessage M {}\n", ".proto schema"},
            {"n\0a\0m\0e\0:\0 \0001\0"s, "UTF-16"},
            {compressed(std::string(257, '\0') + "ustar" + std::string(250, '\0')), "tar"},
            {"Dear reader, this is a letter.\n", "plain text"},
        };
        for (const auto& [bytes, words] : files)
            QVERIFY2(formatOf(bytes).contains(words) && formatOf(bytes).contains("not protobuf"),
                     qPrintable(formatOf(bytes)));
    }

    void stopsInflatingPastBothLimits() {
        const std::string member = compressed(std::string(20'000'000, '\0'), Codec::Zstd);
        std::string bomb;
        for (int i = 0; i < 51; ++i)
            bomb += member;
        QCOMPARE(openBytes(Rope(bomb), {}, {}).error().kind, Error::Kind::Limit);
        QCOMPARE(test::openContent(member + member).history.current().bytes().size(), 40'000'000);
    }

    void savesWhateverItOpensUnchanged() {
        QRandomGenerator random(7);
        const std::vector<std::string> seeds{m_records[0],
                                             test::framed(Syntax::Grpc, m_records),
                                             "a { b: \"c\" }\n",
                                             compressed(m_records[1]),
                                             "0x08, 0x01",
                                             "b'\\x08\\x01'",
                                             "00000000: 0801 1201  ....\n",
                                             "{\"node\": [{\"op\": 1}]}"};
        for (int round = 0; round < 1500; ++round) {
            std::string bytes = seeds[round % seeds.size()];
            bytes[random.bounded(static_cast<int>(bytes.size()))] =
                static_cast<char>(random.bounded(round % 3 ? 128 : 256));
            bytes.resize(bytes.size() - random.bounded(4U));
            if (const Result<Document> document = openBytes(Rope(bytes), {}, {}))
                QCOMPARE(test::savedBytes(*document), bytes);
        }
    }
};

PG_TEST_SUITE(OpenTest)

} // namespace pg

#include "open_test.moc"
