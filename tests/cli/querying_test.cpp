#include "tests/cli/shell.h"
#include "tests/support/suite.h"

#include <QStandardPaths>

namespace pg::test {

class QueryingTest : public QObject {
    Q_OBJECT

    Shell m_shell;

    Outcome git(const QStringList& arguments) const {
        return m_shell.runProgram(
            "git", QStringList{"-c", "user.name=Test", "-c", "user.email=test@example.com"} + arguments);
    }

private Q_SLOTS:
    void findPrintsPathsAndValues() {
        const std::string input =
            R"(s: "One\ttwo" rs: ["x", "bone"] e: ONE i: 17 mp { key: "none" value {} })";
        QCOMPARE(m_shell.runTyped({"find", "-", "one"}, input).out,
                 "s\tOne\\ttwo\nrs[1]\tbone\ne\tONE\nmp[\"none\"]\t{}\n");
        QCOMPARE(m_shell.runTyped({"find", "-", "One", "--case-sensitive"}, input).out, "s\tOne\\ttwo\n");
        QCOMPARE(m_shell.runTyped({"find", "-", "^1\\d$", "--regex"}, input).out, "i\t17\n");
        PG_VERIFY_EXIT(m_shell.runTyped({"find", "-", "three"}, input), 1);
        PG_VERIFY_EXIT(m_shell.runTyped({"find", "-", "(", "--regex"}, input), 2);
    }

    void tablePrintsCsvAndJsonLines() {
        const std::string input =
            R"(rm { s: "=1+1" i: -2 r: [1, 2] } rm { s: "a,b" m { big: 9007199254740993 } })";
        QCOMPARE(m_shell.runTyped({"table", "-", "rm"}, input).out,
                 "i,s,m.big,r\n-2,'=1+1,,\"[1, 2]\"\n0,\"a,b\",9007199254740993,\n");
        QCOMPARE(m_shell
                     .runTyped({"table", "-", "rm", "--column", "r[0]", "--column", "s", "--sort", "i",
                                "--descending"},
                               input)
                     .out,
                 "r[0],s\n,\"a,b\"\n1,'=1+1\n");
        QCOMPARE(m_shell.runTyped({"table", "-", "rm[i=0]", "--to", "jsonl"}, input).out,
                 "{\"s\":\"a,b\",\"m.big\":\"9007199254740993\"}\n");
        PG_VERIFY_EXIT(m_shell.runTyped({"table", "-", "rs"}, input), 1);
        PG_VERIFY_EXIT(m_shell.runTyped({"table", "-", "rm[nope=1]"}, input), 1);
        PG_VERIFY_EXIT(m_shell.runTyped({"table", "-", "rm", "--descending"}, input), 2);
        PG_VERIFY_EXIT(m_shell.runTyped({"table", "-", "rm", "--column", "nope"}, input), 2);
    }

    void tableOfRecordsSaysWhenSomeAreDamaged() {
        const std::string shard = readFile(samplePath("train.tfrecord"));
        const Outcome whole = m_shell.run({"table", "-", "[*]"}, shard);
        PG_VERIFY_EXIT(whole, 0);
        QVERIFY(whole.out.starts_with("box,image/encoded,label\n"));
        QCOMPARE(std::ranges::count(whole.out, '\n'), 51);
        const Outcome cut = m_shell.run({"table", "-", "[*]"}, shard.substr(0, shard.size() - 30));
        PG_VERIFY_EXIT(cut, 1);
        PG_VERIFY_SAYS(cut.err, "Damaged rows: 1");
    }

    void diffComparesMeaning() {
        const QString model = samplePath("model.ckpt.meta");
        PG_VERIFY_EXIT(m_shell.run({"convert", model, "--to", "text", "-o", "model.pbtxt"}), 0);
        PG_VERIFY_EXIT(m_shell.run({"diff", model, "model.pbtxt"}), 0);
        PG_VERIFY_EXIT(m_shell.run({"set", "model.pbtxt", "saver_def.max_to_keep", "99", "--in-place"}), 0);
        const Outcome changed = m_shell.run({"diff", model, "model.pbtxt"});
        PG_VERIFY_EXIT(changed, 1);
        QCOMPARE(changed.out, "~ saver_def.max_to_keep: 5 -> 99\n");
        PG_VERIFY_EXIT(m_shell.run({"diff", model, "model.pbtxt", "--ignore", "..max_to_keep"}), 0);
        PG_VERIFY_EXIT(m_shell.run({"diff", model, "model.pbtxt", "--ignore", "nope"}), 2);
        PG_VERIFY_EXIT(m_shell.run({"diff", model, "missing.pb"}), 2);
    }

    /// Runs the very lines that the manual gives.
    void servesGitAsTextconvAndDifftool() {
        if (QStandardPaths::findExecutable("git").isEmpty() || QStandardPaths::findExecutable("sh").isEmpty())
            QSKIP("git or sh is absent");
        const QString manual = QString::fromStdString(readFile(projectPath("docs/many-values.md")));
        const QString setUp = manual.section("### With git", 1).section("```sh", 1).section("```", 0, 0);
        m_shell.environment.insert("PATH", QFileInfo(PROTOGLASS_PGLASS).path() + QDir::listSeparator() +
                                               m_shell.environment.value("PATH"));
        m_shell.environment.insert("GIT_CONFIG_GLOBAL", m_shell.path("no-config"));
        PG_VERIFY_EXIT(git({"init", "-q"}), 0);
        PG_VERIFY_EXIT(m_shell.runProgram("sh", {"-ec", setUp}), 0);
        m_shell.write("a model.pb", readFile(samplePath("model.ckpt.meta")));
        PG_VERIFY_EXIT(git({"add", "a model.pb"}), 0);
        PG_VERIFY_EXIT(git({"commit", "-qm", "Add a model"}), 0);
        PG_VERIFY_EXIT(m_shell.run({"set", "a model.pb", "saver_def.max_to_keep", "99", "--in-place"}), 0);

        PG_VERIFY_SAYS(git({"diff"}).out.c_str(), "-  max_to_keep: 5\n+  max_to_keep: 99\n");
        QCOMPARE(git({"difftool", "-y", "-t", "pglass"}).out, "~ saver_def.max_to_keep: 5 -> 99\n");
    }
};

PG_TEST_SUITE(QueryingTest)

} // namespace pg::test

#include "querying_test.moc"
