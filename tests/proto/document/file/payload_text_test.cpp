#include "proto/document/file/payload_text.h"
#include "tests/support/opened.h"
#include "tests/support/suite.h"

namespace pg {

class PayloadTextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Each is `12 03 61 fb ff 08 01`; field 1 is then set to 300.
    void readsEveryFormAndWritesItBack_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("edited");
        const auto row = [](const char* text, const char* edited) {
            QTest::newRow(QByteArray(text).simplified().constData())
                << QByteArray(text) << QByteArray(edited);
        };
        row("120361fbff0801", "120361fbff08ac02");
        row("  12 03 61 FB FF 08 01\r\n", "  12 03 61 FB FF 08 AC 02\r\n");
        row("\xef\xbb\xbf"
            "1203 61fb\nff08 01\n",
            "\xef\xbb\xbf"
            "1203 61fb\nff08 ac02\n");
        row("12:03:61:fb:ff:08:01", "12:03:61:fb:ff:08:ac:02");
        row("12-03-61-FB-FF-08-01", "12-03-61-FB-FF-08-AC-02");
        row("0x120361fbff0801", "0x120361fbff08ac02");
        row("0x12,0x3,0x61,0xfb,0xff,0x8,0x1,", "0x12,0x03,0x61,0xfb,0xff,0x08,0xac,0x02,");
        row("unsigned char m[] = {\n  0x12, 0x03, 0x61, 0xfb,\n  0xff, 0x08, 0x01\n};\nunsigned int m_len = "
            "7;\n",
            "unsigned char m[] = {\n  0x12, 0x03, 0x61, 0xfb,\n  0xff, 0x08, 0xac, 0x02\n};\nunsigned int "
            "m_len = 8;\n");
        row("[18 3 97 251 255 8 1]", "[18 3 97 251 255 8 172 2]");
        row("[18, 3, 97, -5, -1, 8, 1]", "[18, 3, 97, -5, -1, 8, -84, 2]");
        row("00000000: 1203 61fb ff08 01                        ..a....\n",
            "00000000: 1203 61fb ff08 ac02                      ..a.....\n");
        row("00000000  12 03 61 fb ff 08 01                              |..a....|\n00000007\n",
            "00000000  12 03 61 fb ff 08 ac 02                           |..a.....|\n00000008\n");
        row("EgNh+/8IAQ==\n", "EgNh+/8IrAI=\n");
        row("EgNh-_8IAQ", "EgNh-_8IrAI");
        row("EgNh\r\n+/8I\r\nAQ==\r\n", "EgNh\r\n+/8I\r\nrAI=\r\n");
        row("data:application/x-protobuf;base64,EgNh+/8IAQ==",
            "data:application/x-protobuf;base64,EgNh+/8IrAI=");
        row(R"(b'\x12\x03a\xfb\xff\x08\x01')", R"(b'\x12\x03\x61\xfb\xff\x08\xac\x02')");
        row("\"\\022\\003a\"\n\"\\373\\377\\b\\001\";", R"("\022\003a\373\377\010\254\002";)");
        row(R"(\x12\x03a\xfb\xff\x08\x01)", R"(\x12\x03\x61\xfb\xff\x08\xac\x02)");
    }
    void readsEveryFormAndWritesItBack() {
        QFETCH(const QByteArray, text);
        QFETCH(const QByteArray, edited);
        Document document = test::openContent(text.toStdString());
        QCOMPARE(toHexText(document.history.current().bytes().toString()), "12 03 61 fb ff 08 01");
        QCOMPARE(test::savedBytes(document), text.toStdString());
        test::setAt(document, "1", "300");
        QCOMPARE(test::savedBytes(document), edited.toStdString());
    }

    void leavesTheCharacterColumnOfADumpOut() {
        const std::string digits = "0123456789abcdefab";
        QCOMPARE(decodeHexDump("00000000: 3031 3233 3435 3637 3839 6162 6364 6566  0123456789abcdef\n"
                               "00000010: 6162                                     ab\n")
                     ->bytes,
                 digits);
        QCOMPARE(decodeHexDump("0000   30 31 32 33 34 35 36 37 38 39 61 62 63 64 65 66   0123456789abcdef\n"
                               "0010   61 62                                             ab\n")
                     ->bytes,
                 digits);
    }

    void expandsTheLinesThatADumpFolded() {
        QCOMPARE(decodeHexDump(
                     "00000000  78 78 78 78 78 78 78 78  78 78 78 78 78 78 78 78  |xxxxxxxxxxxxxxxx|\n*\n"
                     "00000030  79                                                |y|\n00000031\n")
                     ->bytes,
                 std::string(48, 'x') + 'y');
    }

    void refusesWhatIsIncomplete() {
        QVERIFY(!decodeHexDump("00000000: 3031  01\n00000020: 3233  23\n"));
        QVERIFY(!decodeHex("08 01 1"));
        QVERIFY(!decodeBase64("CAESA"));
        QVERIFY(!decodeEscaped("b'\\x08\\x01"));
    }

    void readsBackEveryByteInEveryForm() {
        std::string bytes;
        for (int i = 0; i < 300; ++i)
            bytes += static_cast<char>(i);
        using Form = PayloadStyle::Form;
        QCOMPARE(decodeHexDump(encodePayload(bytes, {.form = Form::Xxd}))->bytes, bytes);
        QCOMPARE(decodeHexDump(encodePayload(bytes, {.form = Form::HexDump}))->bytes, bytes);
        QCOMPARE(decodeHex(toHexText(bytes))->bytes, bytes);
        QCOMPARE(decodeBase64(toBase64Text(bytes))->bytes, bytes);
        for (const char quote : {'"', '\'', '\0'})
            QCOMPARE(decodeEscaped(encodePayload(bytes, {.form = Form::Escaped, .quote = quote}))->bytes,
                     bytes);
    }
};

PG_TEST_SUITE(PayloadTextTest)

} // namespace pg

#include "payload_text_test.moc"
