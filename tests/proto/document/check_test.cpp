#include "proto/document/check.h"
#include "proto/document/convert/transcode.h"
#include "tests/support/editing.h"
#include "tests/support/suite.h"

#include <google/protobuf/text_format.h>

namespace pg {

class CheckTest : public QObject {
    Q_OBJECT

    static QString problemsIn(const Node& root) {
        const Result<CheckReport> report = check(root);
        QStringList lines;
        for (const Problem& problem : report->problems)
            lines << (problem.severity == Problem::Severity::Error ? "error " : "warning ") +
                         problem.where.describe();
        return lines.join("; ");
    }

    static QString problemsInWire(std::string_view hex, std::string_view type = "t.M") {
        return problemsIn(test::rootOf(test::fromHex(hex), type));
    }

private Q_SLOTS:
    void placesEachProblem() {
        QCOMPARE(problemsInWire("08 01 0a"), "error byte 2, .");
        QCOMPARE(problemsInWire("1a 03 12 01 e2 08 01"), "error byte 2, m.s");
        QCOMPARE(problemsInWire("12 01 ff 12 01 78"), "error byte 0, s");
        QCOMPARE(problemsInWire("12 01 ff", "u.N"), "warning byte 0, s");
        QCOMPARE(problemsInWire("08 01 08 02 f8 07 01"), "warning byte 0, i; warning byte 4, 127");
        QCOMPARE(problemsInWire("22 01 80"), "error byte 2, .");
        QCOMPARE(problemsInWire("08 01 12 00", "u.Strict"), "error byte 2, inner");
        QCOMPARE(problemsInWire("12 02 08 01", "u.Strict"), "error byte 0, .");
        QCOMPARE(problemsInWire("1b 08 01 24", "u.N"), "error byte 0, .");
        QCOMPARE(problemsInWire("82 01 02 08 01 82 01 02 08 01"), "warning byte 0, mi[1]");
        QCOMPARE(problemsIn(test::rootOf("s: 'é' ii: 1\nm {\n  i: x\n}", "t.M", Syntax::Text)),
                 "warning line 1, column 8, ii; error line 3, column 3, m.i");
    }

    void tellsARowItsOwnProblems() {
        const Node root = test::rootOf(test::fromHex("1a 03 12 01 e2"));
        QVERIFY(problemsOf(root.child("m")).empty());
        QCOMPARE(problemsOf(root.child("m").child("s")).front().kind, Problem::Kind::BadUtf8);
    }

    void countsAFloodAndListsItsStart() {
        std::string bytes;
        for (int i = 0; i < 200000; ++i)
            bytes += "\xf8\x07\x01";
        const Result<CheckReport> report = check(test::rootOf(bytes), {.mostListed = 3});
        QCOMPARE(report->warnings, 200000);
        QCOMPARE(report->problems.size(), 3U);
        QCOMPARE(report->problems.back().where.path, "127[2]");
    }

    /// libprotobuf decides which of these are valid, and what they mean.
    void readsTextAsLibprotobufDoes_data() {
        QTest::addColumn<QByteArray>("text");
        for (const char* text : {"m<i:1>",
                                 "m:{i:1}",
                                 "m<i:1}",
                                 "{i:1}",
                                 "i:1;u:2,",
                                 "i:1,,",
                                 "i:1s:\"x\"",
                                 "r:[1,2] r:3 r:[]",
                                 "rm[{},<>]",
                                 "r:[1,]",
                                 "i:[1]",
                                 "m:[{}]",
                                 "i:010",
                                 "i:0x10",
                                 "i:-0x10",
                                 "i:- # c\n 1",
                                 "i:+1",
                                 "i:08",
                                 "i:1.0",
                                 "u:-0",
                                 "i:-2147483648",
                                 "i:2147483648",
                                 "big:18446744073709551615",
                                 "f:1f",
                                 "f:.5F",
                                 "f:-0",
                                 "f:-inf",
                                 "f:Infinity",
                                 "f:NAN",
                                 "f:1e39",
                                 "f:1e-60",
                                 "d:1e999",
                                 "d:1e-999",
                                 "f:7.038531e-26",
                                 "f:3.4028235e38",
                                 "f:0x10",
                                 "f:010",
                                 "f:inff",
                                 "f:1e",
                                 "t:t",
                                 "t:True",
                                 "t:1",
                                 "t:TRUE",
                                 "t:2",
                                 "e:MINUS",
                                 "e:9",
                                 "e:TWO",
                                 "e:'ONE'",
                                 "s:'a' # c\n \"b\"",
                                 "s:'\\303' '\\251'",
                                 "s:'a\nb'",
                                 "y:'\\1234\\x213\\?\\777'",
                                 "s:'\\ud83d\\ude00\\U0001F600\\u00e9'",
                                 "s:'\\q'",
                                 "s:'{#}'",
                                 "s:x",
                                 "i 1",
                                 "// c",
                                 "/* c */",
                                 "# \xff\ni:1",
                                 "m{",
                                 "m{}}",
                                 "i:"})
            QTest::newRow(text) << QByteArray(text);
    }
    void readsTextAsLibprotobufDoes() {
        QFETCH(QByteArray, text);
        const Node root = test::rootOf(text.toStdString(), "t.M", Syntax::Text);
        const test::MessagePtr expected =
            test::parseMessage(root.messageType()->descriptor(), text.toStdString(), Syntax::Text);
        QCOMPARE(check(root)->errors == 0, expected != nullptr);
        if (expected)
            QCOMPARE(test::canonical(root), test::canonical(*expected));
    }

    void transcodesRandomMessages() {
        QRandomGenerator random(5);
        for (int round = 0; round < 40; ++round) {
            const MessageType& type = *test::kindSchemas()->find(round % 2 == 0 ? "t.M" : "u.N");
            std::string bytes;
            for (int parts = round == 0 ? 400 : 1 + round % 3; parts > 0; --parts)
                bytes += test::randomMessage(type.descriptor(), random, 2)->SerializeAsString();
            const std::string expected = test::canonical(*test::parseMessage(type.descriptor(), bytes));
            StringSink sink;
            QVERIFY(writeText(test::rootOf(bytes, type.fullName()), sink)->empty());
            const std::string text = sink.take();
            const test::MessagePtr strictlyRead = test::newMessage(type.descriptor());
            QVERIFY(pb::TextFormat::ParseFromString(text, strictlyRead.get()));
            QCOMPARE(test::canonical(*strictlyRead), expected);
            std::string again;
            QVERIFY(writeWire(test::rootOf(text, type.fullName(), Syntax::Text), again)->empty());
            QCOMPARE(test::canonical(*test::parseMessage(type.descriptor(), again)), expected);
        }
    }

    void saysWhatTextWouldLose() {
        const Node root = test::rootOf(test::fromHex("45 01 00 c0 7f 1a 03 f8 07 01"));
        QCOMPARE(findTextLosses(root)->toError(root).message,
                 "Converting would lose 1 field that the schema does not know (byte 7, m.127); the payload "
                 "of 1 NaN (byte 0, f).");
        QCOMPARE(textForReading(root), "f: nan\nm {\n  127: 1\n}\n");
    }

    void printsAFloatThatSurvivesDoubleRounding() {
        QCOMPARE(textForReading(test::rootOf(test::fromHex("45 fd 43 ae 15"))), "f: 7.03853069e-26\n");
    }
};

PG_TEST_SUITE(CheckTest)

} // namespace pg

#include "check_test.moc"
