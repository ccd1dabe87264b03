#include "tests/cli/shell.h"
#include "tests/support/suite.h"

namespace pg::test {

class KnownFaultsTest : public QObject {
    Q_OBJECT

    // Each of these is a fault that people have reported in other protobuf tools.

    Shell m_shell;

    Outcome untyped(const QStringList& arguments, const char* hex) const {
        return m_shell.run(arguments + QStringList{"--type", "none"}, fromHex(hex));
    }

    QString encoded(const char* source) const {
        return toHex(m_shell.runTyped({"convert", "-", "--to", "binary"}, source).out);
    }

private Q_SLOTS:
    void fieldsKeepTheirOrder() {
        QCOMPARE(toHex(untyped({"set", "-", "1", "2", "-o", "-"}, "12 01 78 08 01").out), "12 01 78 08 02");
    }

    void aStringIsNotShownAsAMessage() {
        QCOMPARE(untyped({"get", "-", "1"}, "0a 02 68 69").out, "hi\n");
        QCOMPARE(untyped({"get", "-", "1.13"}, "0a 02 68 69").out, "105\n");
    }

    void packedNumbersAreNotShownAsAString() {
        QCOMPARE(untyped({"get", "-", "1[0][*]"}, "0a 03 01 02 03").out, "1\n2\n3\n");
    }

    void largeIntegersAreExact() {
        QCOMPARE(untyped({"get", "-", "1"}, "08 81 80 80 80 80 80 80 10").out, "9007199254740993\n");
    }

    void negativeNumbersShowTheirSign() {
        QCOMPARE(untyped({"get", "-", "1"}, "08 ff ff ff ff ff ff ff ff ff 01").out, "-1\n");
        QCOMPARE(m_shell.runTyped({"get", "-", "i"}, fromHex("08 ff ff ff ff ff ff ff ff ff 01")).out,
                 "-1\n");
    }

    void textKeepsTheSignOfZeroAndInfinities() {
        QCOMPARE(encoded("f: -0"), "45 00 00 00 80");
        QCOMPARE(encoded("f: -inf"), "45 00 00 80 ff");
        QCOMPARE(encoded("f: nan"), "45 00 00 c0 7f");
    }

    void brokenUtf8DerailsNothing() {
        const std::string wire = fromHex("12 01 e2 08 01");
        QCOMPARE(m_shell.runTyped({"get", "-", "i"}, wire).out, "1\n");
        PG_VERIFY_SAYS(m_shell.runTyped({"check", "-"}, wire).out.c_str(), "s: error: ");
        QCOMPARE(m_shell.runTyped({"convert", "-", "--to", "binary"}, wire).out, wire);
    }

    void aTrailingNewlineIsShownAsACutField() {
        QCOMPARE(untyped({"get", "-", "1"}, "08 01 0a").out, "1\n");
        const Outcome checked = untyped({"check", "-"}, "08 01 0a");
        PG_VERIFY_EXIT(checked, 1);
        PG_VERIFY_SAYS(checked.out.c_str(), "byte 2");
    }

    void gzipRecordsAreReadAndSavedAsGzip() {
        m_shell.write("shard", fromHex("1f8b0800000000000203636280800a756e130e4611f53041008ff29cd512000000"));
        QCOMPARE(m_shell.run({"get", "shard", "[*].1"}).out, "1\n");
        PG_VERIFY_EXIT(m_shell.run({"set", "shard", "[0].1", "2", "--in-place"}), 0);
        QVERIFY(m_shell.read("shard").starts_with("\x1f\x8b"));
        QCOMPARE(m_shell.run({"get", "shard", "[*].1"}).out, "2\n");
        PG_VERIFY_SAYS(m_shell.run({"info", "shard", "--json"}).out.c_str(), R"("compression": "gzip")");
    }

    void aPbFileMayBeText() {
        m_shell.write("METADATA.pb", "s: \"x\"");
        PG_VERIFY_EXIT(m_shell.run({"set", "METADATA.pb", "s", "y", "--in-place"}), 0);
        QCOMPARE(m_shell.read("METADATA.pb"), "s: \"y\"");
    }

    void floatsKeepTheirDotInACommaLocale() {
        // Few systems have the locale installed, so it is compiled here.
        if (m_shell.runProgram("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", m_shell.path("de_DE")})
                .status != 0)
            QSKIP("needs localedef and the source of de_DE");
        m_shell.environment.insert("LOCPATH", m_shell.path("."));
        m_shell.environment.insert("LC_ALL", "de_DE");
        QCOMPARE(m_shell.runProgram("locale", {"decimal_point"}).out, ",\n");

        QCOMPARE(encoded("f: 0.5"), "45 00 00 00 3f");
        QCOMPARE(encoded(R"({"f":0.5})"), "45 00 00 00 3f");
        QCOMPARE(m_shell.edit({"set", "f", "0.25"}, "f: 0.5"), "f: 0.25");
        QCOMPARE(m_shell.runTyped({"convert", "-", "--to", "text"}, fromHex("45 00 00 00 3f")).out,
                 "f: 0.5\n");
        QCOMPARE(m_shell.runTyped({"convert", "-", "--to", "json"}, fromHex("45 00 00 00 3f")).out,
                 "{\n \"f\": 0.5\n}\n");
    }
};

PG_TEST_SUITE(KnownFaultsTest)

} // namespace pg::test

#include "known_faults_test.moc"
