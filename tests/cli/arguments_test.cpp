#include "tests/cli/shell.h"
#include "tests/support/suite.h"

namespace pg::test {

class ArgumentsTest : public QObject {
    Q_OBJECT

    Shell m_shell;

private Q_SLOTS:
    void helpNamesEveryCommandAndEachExplainsItself() {
        const Outcome help = m_shell.run({"--help"});
        PG_VERIFY_EXIT(help, 0);
        for (const QString command :
             {"info", "get", "set", "delete", "rename", "convert", "check", "schema"}) {
            PG_VERIFY_SAYS(help.out.c_str(), "  " + command + ' ');
            const Outcome own = m_shell.run({command, "--help"});
            PG_VERIFY_EXIT(own, 0);
            PG_VERIFY_SAYS(own.out.c_str(), "pglass " + command);
            PG_VERIFY_SAYS(own.out.c_str(), "--schema");
        }
        QVERIFY(m_shell.run({"--version"}).out.starts_with("pglass "));
    }

    void misuseExitsWith2_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("complaint");
        const QString file = samplePath("model.ckpt.meta");
        QTest::newRow("nothing") << QStringList() << "Commands:";
        QTest::newRow("no such command") << QStringList{"gte", file} << "gte";
        QTest::newRow("no path") << QStringList{"get", file} << "PATH";
        QTest::newRow("one too many") << QStringList{"get", file, ".", "extra"} << "extra";
        QTest::newRow("no such option") << QStringList{"info", file, "--jsno"} << "--jsno";
        QTest::newRow("bad choice") << QStringList{"convert", file, "--to", "yaml"} << "binary|text|json";
        QTest::newRow("no such file") << QStringList{"info", "absent.pb"} << "absent.pb";
        QTest::newRow("no such type") << QStringList{"info", file, "--type", "no.Such"} << "no.Such";
        QTest::newRow("no such schema")
            << QStringList{"info", file, "--schema", "absent.proto"} << "absent.proto";
        QTest::newRow("bad path") << QStringList{"get", file, "graph_def.node["} << "at character";
        QTest::newRow("no destination") << QStringList{"delete", file, "saver_def"} << "--in-place";
        QTest::newRow("two destinations")
            << QStringList{"delete", "absent.pb", "a", "--in-place", "-o", "b"} << "either";
        QTest::newRow("input in place") << QStringList{"delete", "-", "a", "--in-place"} << "Standard input";
        QTest::newRow("no value") << QStringList{"set", file, "saver_def.sharded", "-o", "b"} << "no value";
    }
    void misuseExitsWith2() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, complaint);
        const Outcome outcome = m_shell.run(arguments);
        PG_VERIFY_EXIT(outcome, 2);
        PG_VERIFY_SAYS(outcome.err, complaint);
        QCOMPARE(outcome.out, "");
    }

    void valuesArriveUntouched() {
        QCOMPARE(m_shell.edit({"set", "i", "-1", "f", "-inf", "d", "-.5"}, "i: 1 f: 1 d: 1"),
                 "i: -1 f: -inf d: -0.5");
        for (const QString value :
             {"", "-", "[a,b]", "{}", "++", "%%", "set", "- item", "a=b", "/x", "größe 日本"})
            QCOMPARE(m_shell.edit({"set", "s", value}, "s: \"x\""), "s: \"" + value.toStdString() + '"');
        QCOMPARE(m_shell.edit({"set", "--", "s", "--help"}, "s: \"x\""), "s: \"--help\"");
    }

    void namesNeedNotBeAscii() {
        m_shell.write("größe 日本.pbtxt", "i: 1\n");
        PG_VERIFY_EXIT(m_shell.runTyped({"set", "größe 日本.pbtxt", "i", "2", "-o", "é.pbtxt"}), 0);
        QCOMPARE(m_shell.read("é.pbtxt"), "i: 2\n");
    }

    void importFoldersAndHeadersFindSchemas() {
        QVERIFY(QDir(m_shell.path(".")).mkpath("lib/far") && QDir(m_shell.path(".")).mkpath("app"));
        m_shell.write("lib/far/part.proto", "syntax = 'proto3'; package p; message Part { int32 size = 1; }");
        m_shell.write(
            "app/whole.proto",
            "syntax = 'proto3'; package p; import 'far/part.proto'; message Whole { Part part = 1; }");
        QCOMPARE(m_shell
                     .run({"get", "-", "part.size", "--schema=app/whole.proto", "-Ilib", "--type", "Whole"},
                          fromHex("0a 02 08 07"))
                     .out,
                 "7\n");
        m_shell.write("app/a.txtpb",
                      "# proto-file: app/whole.proto\n# proto-message: Whole\npart { size: 7 }\n");
        QCOMPARE(toHex(m_shell.run({"convert", "app/a.txtpb", "-I", "lib", "--to", "binary"}).out),
                 "0a 02 08 07");
    }

    void aReaderThatLeavesIsNoFault() {
#ifdef Q_OS_WIN
        QSKIP("needs a POSIX shell");
#endif
        const Outcome outcome =
            m_shell.runProgram("sh", {"-c", R"({ "$0" convert "$1" --to text; echo $? >&2; } | head -n 1)",
                                      PROTOGLASS_PGLASS, samplePath("keras_saved_model/saved_model.pb")});
        QCOMPARE(outcome.out, "saved_model_schema_version: 1\n");
        QCOMPARE(outcome.err, "0\n");
    }

    void aFullDiskIsOne() {
        if (!QFile::exists("/dev/full"))
            QSKIP("needs /dev/full");
        const Outcome outcome = m_shell.runProgram(
            "sh", {"-c", R"("$0" info "$1" >/dev/full)", PROTOGLASS_PGLASS, samplePath("constants.pb")});
        PG_VERIFY_EXIT(outcome, 2);
        PG_VERIFY_SAYS(outcome.err, "standard output");
    }
};

PG_TEST_SUITE(ArgumentsTest)

} // namespace pg::test

#include "arguments_test.moc"
