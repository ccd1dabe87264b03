#include "proto/document/convert/transcode.h"
#include "proto/syntax/wire_writer.h"
#include "tests/support/editing.h"
#include "tests/support/suite.h"

namespace pg {

class PathLanguageTest : public QObject {
    Q_OBJECT

    static QString matchesOf(const Node& root, const QString& text) {
        const Result<Path> path = Path::parse(text.toStdString());
        const Result<std::vector<Node>> matches = path ? path->matches(root) : path.error();
        if (!matches)
            return "error: " + matches.error().message;
        QStringList paths;
        for (const Node& match : *matches)
            paths << QString::fromStdString(match.path());
        return paths.join(' ');
    }

private Q_SLOTS:
    void matches_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* path, const char* expected) {
            QTest::newRow(path) << path << expected;
        };
        row(".", ".");
        row("m.i", "m.i");
        row("3.1", "m.i");
        row("u", "");
        row("r", "r[0] r[1] r[2]");
        row("r[-1]", "r[2]");
        row("r[3]", "");
        row("r[.>=2]", "r[1] r[2]");
        row("rm.s", "rm[0].s rm[1].s");
        row("rm[*].i", "rm[0].i rm[2].i");
        row("rm[s=\"conv\"]", "rm[0]");
        row("rm[s!=\"conv\"]", "rm[1] rm[2]");
        row("rm[s=\"\"]", "rm[2]");
        row("rm[s]", "rm[0] rm[1]");
        row("rm[(s)]", "rm[0] rm[1]");
        row("rm[s~\"^p\\w+l$\"]", "rm[1]");
        row("rm[i<0 or i>1 and s]", "rm[0] rm[2]");
        row("rm[(i<0 or i>1) and s]", "rm[0]");
        row("rm[r=5]", "rm[1]");
        row("rm[r!=5]", "rm[0] rm[2]");
        row("rm[e=ONE]", "rm[2]");
        row("rm[f=0.1]", "rm[0]");
        row("rm[big>9007199254740992]", "rm[1]");
        row("mp[\"k\"].i", "mp[\"k\"].i");
        row("mp[key~\"k\" and value.i=1]", "mp[\"k\"]");
        row("mi[7]", "mi[7]");
        row("mb[true]", "mb[true]");
        row("any.i", "any.value.i");
        row("any.type_url", "any.type_url");
        row("..i", "m.i rm[0].i rm[2].i mp[\"k\"].i any.value.i");
        row("..r[0]", "r[0] rm[1].r[0]");
        row("nope", "error: t.M has no field nope");
        row("rm[e=TWO]", "error: \"TWO\" is not a value of E");
        row("mp[k]", "error: Write a map's key in quotes");
        row("m[0]", "error: m is not a list");
        row("rm[0", "error: The path is not valid at character 5");
        row("rm[s~\"(\"]", "error: The path is not valid");
    }
    void matches() {
        QFETCH(QString, path);
        QFETCH(QString, expected);
        const Node root = test::rootOf(R"(m { i: 1 } r: [1, 2, 3]
            rm { s: "conv" i: 2 f: 0.1 } rm { s: "pool" r: [5, 6] big: 9007199254740993 } rm { i: -1 e: ONE }
            mp { key: "k" value { i: 1 } } mi { key: 7 } mb { key: true } any { [x/t.M] { i: 9 } })",
                                       "t.M", Syntax::Text);
        const QString actual = matchesOf(root, path);
        QCOMPARE(expected.startsWith("error") ? actual.left(expected.size()) : actual, expected);
    }

    void withNoSchemaTakesTheLastOccurrenceAndEntersNoGuess() {
        const Node root = test::rootOf(test::fromHex("0a 02 10 01 0a 02 10 02"), "");
        QCOMPARE(matchesOf(root, "1.2"), "1[1].2");
        QCOMPARE(matchesOf(root, "1[0].2"), "1[0].2");
        QCOMPARE(matchesOf(root, "1[*].2[0]"), "1[0].2 1[1].2");
        QCOMPARE(matchesOf(root, "..2"), "");
    }

    void keepsTheOrderOfALongList() {
        std::string text;
        for (int i = 0; i < 9000; ++i)
            text += "rm { i: " + std::to_string(i % 4000) + " }";
        QCOMPARE(matchesOf(test::rootOf(text, "t.M", Syntax::Text), "rm[i=7]"), "rm[7] rm[4007] rm[8007]");
    }

    void siftingAListAgreesWithTestingEachElement() {
        QRandomGenerator random(7);
        const pb::Descriptor& type = test::kindSchemas()->find("t.M")->descriptor();
        std::string wire;
        for (int i = 0; i < 150; ++i) {
            // Two messages in a row merge, which overrides values and switches oneofs.
            appendWireField(wire, 15, Form::Bytes,
                            test::randomMessage(type, random, 2)->SerializeAsString() +
                                test::randomMessage(type, random, 2)->SerializeAsString() +
                                test::fromHex(i % 3 == 0 ? "2a 07 0a 01 6b 12 02 08 01" : ""));
        }
        const Node root = test::rootOf(wire);
        for (const Node& list :
             {root.child("rm"), test::rootOf(textForReading(root), "t.M", Syntax::Text).child("rm")}) {
            for (const char* text :
                 {"i>0", "i=0", "s~\"a\"", "s!=\"\"", "r<0", "r!=0", "a>0", "b.i>=0", "m.e=ONE or t=true",
                  "rm.u>5 and f<1", "mp[\"k\"].i=1", "mp[\"k\"].i!=1", "mi[0]>0", "z<1", "rs~\".\""}) {
                const Result<Path> filter = Path::parseTest(text);
                std::vector<Count> expected;
                for (Count i = 0; i < list.count(); ++i) {
                    if (*filter->passes(list.at(i)))
                        expected.push_back(i);
                }
                QVERIFY2(*filter->passingElements(list, {0, list.count()}) == expected, text);
            }
        }
    }

    void siftsWrappersAndScalarsAsTheirNodesCompare() {
        const auto passing = [](const Node& list, const char* text) {
            const Result<Path> filter = Path::parseTest(text);
            QString indexes;
            const Result<std::vector<Count>> passed = filter->passingElements(list, {0, list.count()});
            for (const Count index : passed ? *passed : std::vector<Count>{-1})
                indexes += QString::number(index);
            return indexes;
        };
        std::string text;
        for (const char* value :
             {"int64_list { value: [1, 3] }", "int64_list { value: 4 }", "bytes_list { value: '3' }",
              "float_list { }", "", "int64_list { value: 3 } float_list { value: 2 }",
              "int64_list { value: 3 x: 1 }"})
            text += "feature { key: '" + std::to_string(text.size()) + "' value { " + value + " } }";
        const Node features = test::rootOf(text, "tensorflow.Features", Syntax::Text).child("feature");
        QCOMPARE(passing(features, "value=3"), "02");
        QCOMPARE(passing(features, "value!=3"), "13456");
        const Node numbers = test::rootOf("r: [5, -1, 7]", "t.M", Syntax::Text).child("r");
        QCOMPARE(passing(numbers, ".<6 and .!=-1"), "0");
        QCOMPARE(passing(numbers, ".<word"), "-1");
    }

    void refusesEndlessNesting() { QVERIFY(!Path::parse("a[" + std::string(100000, '('))); }
};

PG_TEST_SUITE(PathLanguageTest)

} // namespace pg

#include "path_test.moc"
