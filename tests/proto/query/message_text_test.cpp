#include "proto/document/path/path.h"
#include "proto/query/text/message_text.h"
#include "tests/proto/query/query_samples.h"

namespace pg::test {

class MessageTextTest : public QObject {
    Q_OBJECT

    /// The bytes after retyping part of a message's text, or the line and the words of the refusal.
    static std::string retyped(const Node& root, const std::string& path, const std::string& before,
                               const std::string& after, TextForm form = TextForm::TextFormat) {
        const Node message = *nodeAt(root, path);
        const MessageText shown = *textOf(message, form);
        const std::size_t at = shown.text.find(before);
        if (at == std::string::npos)
            return "not in " + shown.text;
        Edit edit(root);
        if (const Status status =
                applyText(edit, message, shown, std::string(shown.text).replace(at, before.size(), after));
            !status)
            return std::to_string(status.error().where.line) + ": " + status.error().message.toStdString();
        return edit.commit()->snapshot.bytes().toString();
    }

private Q_SLOTS:
    void binaryKeepsAllElse_data() {
        QTest::addColumn<QString>("bytes");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("expected");
        QTest::newRow("order, padding, NaN")
            << "12 01 78 08 81 00 45 01 00 c0 7f" << "\"x\"" << "\"y\"" << "12 01 79 08 81 00 45 01 00 c0 7f";
        QTest::newRow("overridden") << "08 01 08 02 12 01 78" << "\"x\"" << "\"y\"" << "08 01 08 02 12 01 79";
        QTest::newRow("removed") << "08 01 12 01 78" << "i: 1" << "" << "12 01 78";
        QTest::newRow("inserted") << "22 02 01 03" << "r: 3" << "r: 2 r: 3" << "22 03 01 02 03";
        QTest::newRow("oneof") << "30 01" << "a: 1" << "b { i: 2 }" << "3a 02 08 02";
        QTest::newRow("unknown changed") << "f8 07 01 08 01" << "127: 1" << "127: 2" << "f8 07 02 08 01";
        QTest::newRow("unknown added")
            << "08 01" << "i: 1" << "i: 1 127 { 1: \"a\" }" << "08 01 fa 07 03 0a 01 61";
        QTest::newRow("beside unknown")
            << "7a 05 f8 07 01 08 01" << "i: 1" << "i: 2" << "7a 05 f8 07 01 08 02";
        QTest::newRow("moved") << "7a 03 08 81 00 7a 02 08 02" << "rm {\n  i: 1\n}\nrm {\n  i: 2\n}"
                               << "rm { i: 2 } rm { i: 1 }" << "7a 02 08 02 7a 03 08 81 00";
    }

    void refusesToRewriteAnElementThatJsonShowsOnlyInPart() {
        const Node root =
            rootOf(fromHex("0a 06 0a 01 61 f8 07 01 0a 03 0a 01 62 0a 03 0a 01 63"), "tensorflow.GraphDef");
        const std::string whole = textOf(root, TextForm::Json)->text;
        const auto with = [&](const std::string& first) {
            return retyped(root, ".", whole,
                           "{\"node\": [{\"name\": \"b\"}, {\"name\": \"c\"}, " + first + "]}",
                           TextForm::Json);
        };
        QCOMPARE(toHex(with("{\"name\": \"a\"}")), "0a 03 0a 01 62 0a 03 0a 01 63 0a 06 0a 01 61 f8 07 01");
        QVERIFY(with("{\"name\": \"a\", \"op\": \"x\"}").find("unknown fields") != std::string::npos);
    }

    void binaryKeepsAllElse() {
        QFETCH(QString, bytes);
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, expected);
        QCOMPARE(retyped(querySample(fromHex(bytes.toStdString()), Syntax::Wire), ".", before.toStdString(),
                         after.toStdString()),
                 fromHex(expected.toStdString()));
    }

    void editsWithNoSchemaAndAsJson() {
        QCOMPARE(
            retyped(querySample(fromHex("12 04 08 01 10 02 08 07"), Syntax::Wire, ""), ".", "2: 2", "2: 3"),
            fromHex("12 04 08 01 10 03 08 07"));
        QCOMPARE(retyped(querySample(fromHex("f8 07 01 12 01 78"), Syntax::Wire), ".", "\"x\"", "\"y\"",
                         TextForm::Json),
                 fromHex("f8 07 01 12 01 79"));
        QCOMPARE(retyped(sampleInText("# c\ni: 0x10 s: 'x'"), ".", "\"x\"", "\"y\"", TextForm::Json),
                 "# c\ni: 0x10 s: 'y'");
    }

    void sourceKeepsItsOtherLines() {
        const Node root = sampleInText("m {\r\n\ti: 1 # \xff\r\n\ts: 'x'\n}\nb { i: 1 }");
        QCOMPARE(retyped(root, "m", "'x'", "'y'\nu: 2"),
                 "m {\r\n\ti: 1 # \xff\r\n\ts: 'y'\r\n\tu: 2\r\n}\nb { i: 1 }");
        QVERIFY(
            retyped(root, "m", "i: 1", "i: 2").starts_with("1: This line has bytes that cannot be shown"));
        QVERIFY(retyped(root, "b", "1 ", "2 # two").ends_with("b { i: 2 # two\n}"));
    }

    void mistakesHaveALine() {
        for (const Node& root : {sampleInText("i: 1\ns: \"x\"\n"), sampleInWire("i: 1 s: 'x'")}) {
            for (const char* mistake : {"s: 1", "ss: 'x'", "s: 'x", "m { i: 1", "e: NOPE"})
                QVERIFY2(retyped(root, ".", "s: \"x\"", mistake).starts_with("2: "), mistake);
        }
        QVERIFY(retyped(sampleInWire("i: 1"), ".", "\"i\"", "\"nope\"", TextForm::Json).find("nope") !=
                std::string::npos);
        QCOMPARE(retyped(sampleInText("newer: 1 i: 1"), ".", "i: 1", "i: 2"), "newer: 1 i: 2");
    }

    void refusesStaleAndPartialText() {
        const Node root = sampleInWire("i: 1");
        Edit edit(root);
        QVERIFY(!applyText(edit, root, *textOf(sampleInWire("i: 2"), TextForm::TextFormat), "i: 3"));
        const Result<MessageText> large =
            textOf(sampleInWire("y: '" + std::string(100000, 'x') + "'"), TextForm::TextFormat);
        QVERIFY(!large->isComplete && large->text.size() < 2000);
    }
};

PG_TEST_SUITE(MessageTextTest)

} // namespace pg::test

#include "message_text_test.moc"
