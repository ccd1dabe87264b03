#include "tests/cli/shell.h"
#include "tests/support/faults.h"
#include "tests/support/suite.h"

namespace pg::test {

class EditingTest : public QObject {
    Q_OBJECT

    Shell m_shell;

    QString editHex(const QStringList& arguments, const char* hex) const {
        const std::string result =
            m_shell.edit(arguments + QStringList{"--encoding", "binary", "--framing", "none"}, fromHex(hex));
        return result.starts_with("exit ") ? QString::fromStdString(result.substr(0, 6)) : toHex(result);
    }

    QString setWithoutSchema(const QStringList& arguments, const char* hex) const {
        const Outcome outcome = m_shell.run(QStringList{"set", "-", "-o", "-", "--type", "none", "--encoding",
                                                        "binary", "--framing", "none"} +
                                                arguments,
                                            fromHex(hex));
        return outcome.status == 0 ? toHex(outcome.out) : QString("exit %1").arg(outcome.status);
    }

private Q_SLOTS:
    void setChangesOnlyWhatItNames() {
        QCOMPARE(editHex({"set", "i", "0"}, "08 01 12 81 00 78 08 05"), "08 01 12 81 00 78 08 00");
        QCOMPARE(editHex({"set", "a", "1"}, "3a 02 08 01"), "30 01");
        QCOMPARE(editHex({"set", "e", "MINUS"}, "58 01"), "58 ff ff ff ff ff ff ff ff ff 01");
        QCOMPARE(m_shell.edit({"set", "m.i", "2"}, "# top\r\nm <i : 0x1> # why\r\n"),
                 "# top\r\nm <i : 2> # why\r\n");
    }

    void setSaysThatAMessageTakesFields() {
        PG_VERIFY_SAYS(m_shell.edit({"set", "m", "7"}, "m { i: 1 }").c_str(), "give its fields");
    }

    void setGoesBackOverThousandsOfChanges() {
        const auto repeated = [](const char* line) { return QString(line).repeated(9000).toStdString(); };
        QVERIFY(m_shell.edit({"set", "rm.i", "2"}, repeated("rm { i: 1 }\n")) == repeated("rm { i: 2 }\n"));
        QVERIFY(m_shell.edit({"set", "rm.i", "2", "rm.u", "3"}, repeated("rm { i: 1 u: 1 }\n")) ==
                repeated("rm { i: 2 u: 3 }\n"));
    }

    void theLaterPathWinsInALargeFile() {
        const auto lines = [](const char* line, int count) {
            return QString(line).repeated(count).toStdString();
        };
        const std::string before = lines("r: 1\n", 200'000);
        QVERIFY(m_shell.edit({"set", "r[150000]", "3", "r", "2", "r[100000]", "4"}, before) ==
                lines("r: 2\n", 100'000) + "r: 4\n" + lines("r: 2\n", 99'999));
        QVERIFY(m_shell.edit({"delete", "r[-1]", "rm"}, before).starts_with("exit 1"));
    }

    void aBulkEditGetsByWithoutRoomInTheCache() {
        Shell shell;
        shell.write("in.txtpb", QString("rm { s: '' }\n").repeated(20000).toStdString());
        SmallDisk disk(shell.path("cache"), 1 << 20);
        PG_REQUIRE_MOUNTED(disk);
        const QString value(2000, 'x');
        PG_VERIFY_EXIT(shell.runTyped({"set", "in.txtpb", "rm.s", value, "--in-place"}), 0);
        QVERIFY(shell.read("in.txtpb") == ("rm { s: '" + value + "' }\n").repeated(20000).toStdString());
    }

    void setCreatesParentsKeysAndElements() {
        QCOMPARE(editHex({"set", "m.mp[\"k\"].i", "1"}, ""), "1a 09 2a 07 0a 01 6b 12 02 08 01");
        QCOMPARE(editHex({"set", "m.i", "1", "m.s", "x"}, ""), "1a 05 08 01 12 01 78");
        QCOMPARE(editHex({"set", "r[+]", "2", "r[+]", "3"}, "22 01 01"), "22 03 01 02 03");
        QCOMPARE(editHex({"set", "rm[+]", "i: 1"}, ""), "7a 02 08 01");
    }

    void aListWithoutAnIndexMeansEveryElement() {
        QCOMPARE(editHex({"set", "r", "7"}, "22 02 01 02"), "22 02 07 07");
        QCOMPARE(editHex({"set", "r", "[4, 5, 6]"}, "22 02 01 02"), "22 03 04 05 06");
        QCOMPARE(m_shell.edit({"set", "rs", "[1]"}, "rs: \"a\""), "rs: \"[1]\"");
        QCOMPARE(editHex({"set", "r", "7"}, "08 01"), "exit 1");
    }

    void pathsAreResolvedBeforeTheFirstEdit() {
        QCOMPARE(editHex({"delete", "r[0]", "r[1]"}, "22 03 01 02 03"), "22 01 03");
        QCOMPARE(editHex({"set", "rm[i=1].i", "2", "rm[i=2].i", "1"}, "7a 02 08 01 7a 02 08 02"),
                 "7a 02 08 02 7a 02 08 01");
    }

    void withNoSchemaTheWireTypeStays() {
        QCOMPARE(setWithoutSchema({"1", "300"}, "08 01"), "08 ac 02");
        QCOMPARE(setWithoutSchema({"1", "-1"}, "08 01"), "08 ff ff ff ff ff ff ff ff ff 01");
        QCOMPARE(setWithoutSchema({"1", "7"}, "0d 01 00 00 00"), "0d 07 00 00 00");
        QCOMPARE(setWithoutSchema({"1", "12"}, "0a 02 68 69"), "0a 02 31 32");
        QCOMPARE(setWithoutSchema({"1", "x"}, "08 01"), "exit 2");
        QCOMPARE(setWithoutSchema({"1", "-1", "--as", "sint32"}, "08 05"), "08 01");
        QCOMPARE(setWithoutSchema({"2.1", "0.5", "--as", "float"}, "08 05"), "08 05 12 05 0d 00 00 00 3f");
        QCOMPARE(setWithoutSchema({"1", "1", "--as", "integer"}, "08 05"), "exit 2");
        QCOMPARE(editHex({"set", "i", "1", "--as", "float"}, "08 05"), "exit 2");
    }

    void aValueMayComeFromAFile() {
        m_shell.write("value", fromHex("00 ff 0a"));
        QCOMPARE(editHex({"set", "i", "1", "y", "--from-file", "value"}, ""), "08 01 62 03 00 ff 0a");
        QCOMPARE(editHex({"set", "s", "--from-file", "value"}, ""), "exit 2");
        QCOMPARE(editHex({"set", "y", "--from-file", "absent"}, ""), "exit 2");
        m_shell.write("fields", "\xef\xbb\xbfi: 1\r\n");
        QCOMPARE(editHex({"set", "m", "--from-file", "fields"}, ""), "1a 02 08 01");
        PG_VERIFY_EXIT(m_shell.runTyped({"set", "-", "y", "--from-file", "-", "-o", "-"}, "i: 1"), 2);
    }

    void deleteRemovesEveryOccurrence() {
        QCOMPARE(editHex({"delete", "i"}, "08 01 12 01 78 08 02"), "12 01 78");
        QCOMPARE(editHex({"delete", "r"}, "20 01 08 01 22 01 02"), "08 01");
        QCOMPARE(editHex({"delete", "..s"}, "12 01 78 1a 03 12 01 79"), "1a 00");
        QCOMPARE(editHex({"delete", "i"}, "12 01 78"), "exit 1");
    }

    void renameChangesAKeyUnlessItIsTaken() {
        const std::string text = "mp { key: \"a\" }\nmp { key: \"b\" }\nmi { key: 1 }\n";
        QCOMPARE(m_shell.edit({"rename", "mp[\"a\"]", "c"}, text),
                 "mp { key: \"c\" }\nmp { key: \"b\" }\nmi { key: 1 }\n");
        QCOMPARE(editHex({"rename", "mi[1]", "2"}, "82 01 04 08 01 10 07"), "82 01 04 08 02 10 07");
        QVERIFY(m_shell.edit({"rename", "mp[\"a\"]", "b"}, text).starts_with("exit 2"));
        QVERIFY(m_shell.edit({"rename", "mp[*]", "c"}, text).starts_with("exit 2"));
        QVERIFY(m_shell.edit({"rename", "mp[\"z\"]", "c"}, text).starts_with("exit 1"));
        QCOMPARE(editHex({"rename", "i", "c"}, "08 01"), "exit 2");
    }

    void aFailureWritesNothing() {
        m_shell.write("kept.txtpb", "i: 1\n");
        PG_VERIFY_EXIT(m_shell.runTyped({"set", "kept.txtpb", "i", "2", "rm[5].i", "1", "--in-place"}), 1);
        const Outcome range = m_shell.runTyped({"set", "kept.txtpb", "i", "2", "u", "-1", "-o", "never"});
        PG_VERIFY_EXIT(range, 2);
        PG_VERIFY_SAYS(range.err, "pglass: u: ");
        QCOMPARE(m_shell.read("kept.txtpb"), "i: 1\n");
        QVERIFY(!m_shell.has("never"));
        PG_VERIFY_EXIT(m_shell.runTyped({"set", "kept.txtpb", "i", "2", "--in-place"}), 0);
        QCOMPARE(m_shell.read("kept.txtpb"), "i: 2\n");
    }

    void jsonStaysJsonAndKeepsItsKeysUnlessTold() {
        m_shell.write("a.json", R"({"i": 1})");
        PG_VERIFY_EXIT(m_shell.runTyped({"set", "a.json", "s", "x", "--in-place"}), 0);
        QCOMPARE(m_shell.read("a.json"), "{\n \"i\": 1,\n \"s\": \"x\"\n}\n");
        m_shell.write("b.json", R"({"i": 1, "extra": 2})");
        const Outcome refused = m_shell.runTyped({"set", "b.json", "i", "3", "--in-place"});
        PG_VERIFY_EXIT(refused, 2);
        PG_VERIFY_SAYS(refused.err, "--allow-loss");
        PG_VERIFY_EXIT(m_shell.runTyped({"set", "b.json", "i", "3", "--in-place", "--allow-loss"}), 0);
        QCOMPARE(m_shell.read("b.json"), "{\n \"i\": 3\n}\n");
    }

    void recordsKeepSoundChecksums() {
        PG_VERIFY_EXIT(
            m_shell.run({"set", samplePath("train.tfrecord"),
                         R"([1].features.feature["new"].int64_list.value[+])", "42", "-o", "a.tfrecord"}),
            0);
        PG_VERIFY_EXIT(m_shell.run({"delete", "a.tfrecord", "[0]", "--in-place"}), 0);
        PG_VERIFY_EXIT(m_shell.run({"check", "a.tfrecord"}), 0);
        QCOMPARE(m_shell.run({"get", "a.tfrecord", R"([0].features.feature["new"].int64_list.value)"}).out,
                 "42\n");
    }
};

PG_TEST_SUITE(EditingTest)

} // namespace pg::test

#include "editing_test.moc"
