#include "tests/cli/shell.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pg::test {

class ReadingTest : public QObject {
    Q_OBJECT

    Shell m_shell;

    QJsonObject info(const QStringList& arguments, std::string_view input = {}) const {
        return QJsonDocument::fromJson(
                   m_shell.run(QStringList{"info", "--json"} + arguments, input).out.c_str())
            .object();
    }

private Q_SLOTS:
    void infoDescribesAMessage() {
        const QJsonObject facts = info({samplePath("model.ckpt.meta")});
        QCOMPARE(facts.keys(),
                 QStringList({"candidates", "compression", "encoding", "framing", "records", "type"}));
        QCOMPARE(facts["type"], "tensorflow.MetaGraphDef");
        QCOMPARE(facts["encoding"], "binary");
        QCOMPARE(facts["framing"], "none");
        QCOMPARE(facts["compression"], "none");
        QVERIFY(facts["records"].isNull());
        QCOMPARE(facts["candidates"].toArray().first(), "tensorflow.MetaGraphDef");
        QVERIFY(info({samplePath("model.ckpt.meta"), "--type", "none"})["type"].isNull());
        PG_VERIFY_SAYS(m_shell.run({"info", samplePath("projector_config.pbtxt")}).out.c_str(),
                       "encoding:    text\n");
    }

    void infoDescribesJsonThatNoTypeFits() {
        const QJsonObject facts = info({"-"}, "{\"zzz\": 1}\n{\"zzz\": [2]}\n");
        QVERIFY(facts["type"].isNull());
        QCOMPARE(facts["encoding"], "json");
        QCOMPARE(facts["framing"], "none");
        QCOMPARE(facts["records"], 2);
    }

    void infoCountsWholeRecords() {
        const QJsonObject facts = info({"-", "--framing", "delimited"}, fromHex("02 08 01 00 05 08"));
        QCOMPARE(facts["framing"], "delimited");
        QCOMPARE(facts["records"], 2);
        QCOMPARE(info({samplePath("train.tfrecord")})["framing"], "tfrecord");
    }

    void getPrints_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("expected"); // Null for no match.
        const std::vector<std::pair<const char*, const char*>> rows{
            {"s", "é \"q\"\\n\\\\\n"},
            {"y", "a\\377\\000\n"},
            {"e", "ONE\n"},
            {"r", "1\n2\n3\n"},
            {"r[-1]", "3\n"},
            {"4[0]", "1\n"},
            {"m", "i: 5\n"},
            {"rm", "i: 1\n\ni: 2\ns: \"two\"\n"},
            {"rm[i>1].s", "two\n"},
            {"rm..i", "1\n2\n"},
            {"mp[\"k\"].i", "6\n"},
            {"mi[7]", "0\n"},
            {"any.i", "8\n"},
            {"u", "0\n"},
            {"m.s", "\n"},
            {"rm[*].s", "\ntwo\n"},
            {"z", nullptr},
            {"a", nullptr},
            {"b.i", nullptr},
            {"fx", nullptr},
            {"r[3]", nullptr},
            {"r[+]", nullptr},
            {"mi[8]", nullptr},
            {"rm[i=9]", nullptr},
            {"no_such_field", nullptr},
        };
        for (const auto& [path, expected] : rows)
            QTest::newRow(path) << path << QString::fromUtf8(expected);

        m_shell.write(
            "m.txtpb",
            R"(s: 'é "q"\n\\' m { i: 5 } r: [1, 2, 3] mp { key: "k" value { i: 6 } } e: ONE y: "a\377\0"
                                   rm { i: 1 } rm { i: 2 s: "two" } mi { key: 7 } any { [type.googleapis.com/t.M] { i: 8 } })");
        PG_VERIFY_EXIT(m_shell.runTyped({"convert", "m.txtpb", "--to", "binary", "-o", "m.binpb"}), 0);
    }
    void getPrints() {
        QFETCH(QString, path);
        QFETCH(QString, expected);
        for (const char* file : {"m.txtpb", "m.binpb"}) {
            const Outcome outcome = m_shell.runTyped({"get", file, path});
            PG_VERIFY_EXIT(outcome, expected.isNull() ? 1 : 0);
            QCOMPARE(outcome.out, expected.toStdString());
        }
    }

    void rawGivesOneValueExactly() {
        QCOMPARE(toHex(m_shell.runTyped({"get", "-", "y", "--raw"}, R"(y: "\0\r\n\377")").out),
                 "00 0d 0a ff");
        QCOMPARE(m_shell.runTyped({"get", "-", "i", "--raw"}, "i: 0x10").out, "16");
        QCOMPARE(toHex(m_shell.runTyped({"get", "-", "m", "--raw"}, fromHex("1a 03 08 81 00")).out),
                 "08 81 00");
        PG_VERIFY_EXIT(m_shell.runTyped({"get", "-", "r", "--raw", "-o", "raw"}, "r: [1, 2]"), 2);
        QVERIFY(!m_shell.has("raw"));
    }

    void getAndFindSayThatAFileIsCutShort() {
        const std::string cut = fromHex("08 01 7a 02 08 02 7a 09 08 03");
        for (const QStringList& arguments :
             {QStringList{"get", "-", "rm.i"}, QStringList{"find", "-", "2"}}) {
            const Outcome outcome = m_shell.runTyped(arguments, cut);
            PG_VERIFY_EXIT(outcome, 0);
            PG_VERIFY_SAYS(outcome.err, "cut short");
        }
        PG_VERIFY_EXIT(m_shell.runTyped({"get", "-", "."}, cut), 1);
        QCOMPARE(m_shell.runTyped({"get", "-", "."}, cut.substr(0, 6)).err, "");
    }

    void getReadsRecordsAndNestedBytes() {
        QCOMPARE(m_shell.run({"get", samplePath("two_outputs"), "saved_model_schema_version"}).out, "1\n");
        PG_VERIFY_EXIT(m_shell.run({"get", samplePath("train.tfrecord"), "[0].features", "-o", "features"}),
                       0);
        QVERIFY(m_shell.read("features").starts_with("feature {\n"));
        const Outcome name =
            m_shell.run({"get", samplePath("model.ckpt.meta"),
                         R"(collection_def["variables"].bytes_list.value[0].variable_name)"});
        PG_VERIFY_EXIT(name, 0);
        QVERIFY(name.out.ends_with(":0\n"));
    }

    void checkTellsErrorsFromWarnings() {
        const Outcome sound = m_shell.run({"check", samplePath("keras_saved_model/saved_model.pb")});
        PG_VERIFY_EXIT(sound, 0);
        QCOMPARE(sound.out + sound.err.toStdString(), "");

        const Outcome odd = m_shell.runTyped({"check", "-"}, fromHex("08 01 08 02 f8 06 01"));
        PG_VERIFY_EXIT(odd, 0);
        QCOMPARE(QString(odd.out.c_str()).count(": warning: "), 2);

        m_shell.write("bad.txtpb", "m {\n  i: many\n}\n");
        const Outcome bad = m_shell.runTyped({"check", "bad.txtpb"});
        PG_VERIFY_EXIT(bad, 1);
        PG_VERIFY_SAYS(bad.out.c_str(), QRegularExpression(R"(^bad\.txtpb:2:\d+, m\.i: error: )"));
    }

    void checkFindsABadChecksumAndBadJson() {
        std::string records = readFile(samplePath("train.tfrecord"));
        records.back() ^= 1;
        const Outcome checksum = m_shell.run({"check", "-"}, records);
        PG_VERIFY_EXIT(checksum, 1);
        PG_VERIFY_SAYS(checksum.out.c_str(), "checksum");

        m_shell.write("bad.json", "{\n\"i\": 1\n\"s\": \"x\"}");
        const Outcome json = m_shell.runTyped({"check", "bad.json"});
        PG_VERIFY_EXIT(json, 1);
        PG_VERIFY_SAYS(json.out.c_str(), "bad.json:3:");
    }

    void syntaxOnlySkipsTheModelChecks() {
        const char* graph = R"(node { name: "a" op: "Identity" input: "absent" })";
        const Outcome full = m_shell.run({"check", "-", "--type", "tensorflow.GraphDef"}, graph);
        PG_VERIFY_EXIT(full, 0);
        PG_VERIFY_SAYS(full.out.c_str(), "node[0].input[0]: warning: ");
        QCOMPARE(m_shell.run({"check", "-", "--type", "tensorflow.GraphDef", "--syntax-only"}, graph).out,
                 "");
    }

    void schemaWritesWhatProtocReads() {
        PG_VERIFY_EXIT(
            m_shell.run({"schema", projectPath("tests/data/kinds"), "--to", "binpb", "-o", "all.binpb"}), 0);
        const auto decoded = [&](const QStringList& arguments) {
            return QString::fromStdString(m_shell.runProgram(PROTOGLASS_PROTOC, arguments, "\x08\x01").out)
                .trimmed();
        };
        QCOMPARE(decoded({"--descriptor_set_in=all.binpb", "--decode=t.M"}), "i: 1");
        PG_VERIFY_SAYS(m_shell.run({"schema", "all.binpb", "--to", "proto"}).out.c_str(),
                       "map<string, M> mp = 5;");
        PG_VERIFY_EXIT(m_shell.run({"schema", "all.binpb", "--to", "proto", "-o", "tree/"}), 0);
        QCOMPARE(decoded({"-Itree", "n.proto", "--decode=u.N"}), "c: X");
        PG_VERIFY_EXIT(m_shell.run({"schema", samplePath("train.tfrecord"), "--to", "proto"}), 2);
    }
};

PG_TEST_SUITE(ReadingTest)

} // namespace pg::test

#include "reading_test.moc"
