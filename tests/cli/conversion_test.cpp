#include "proto/schema/builtin.h"
#include "proto/schema/compat.h"
#include "proto/schema/reference/schema_export.h"
#include "tests/cli/shell.h"
#include "tests/support/oracle.h"
#include "tests/support/suite.h"

#include <google/protobuf/util/message_differencer.h>

namespace pg::test {

class ConversionTest : public QObject {
    Q_OBJECT

    Shell m_shell;

    Outcome protoc(const char* direction, const QString& type, std::string_view input) const {
        return m_shell.runProgram(PROTOGLASS_PROTOC, {"--descriptor_set_in=builtin.binpb", direction + type},
                                  input);
    }

    static std::optional<std::string> meaningOfWire(const MessageType& type, std::string_view wire) {
        const MessagePtr message = parseMessage(type.descriptor(), wire);
        return message ? std::optional(canonicalWithoutUnknown(*message)) : std::nullopt;
    }

    /// Real files hold fields that our schemas lack.
    Outcome converted(const QString& type, const QString& from, const QString& to, std::string_view input,
                      bool allowLoss) const {
        QStringList arguments{"convert", "-", "--type", type, "--encoding", from, "--to", to};
        return m_shell.run(allowLoss ? arguments << "--allow-loss" : arguments, input);
    }

    void compareWithProtoc(const QString& path, const QString& encoding, const QString& typeName) {
        const MessageType& type = *SchemaSet::builtin()->find(typeName.toStdString());
        const bool isText = encoding == "text";
        const std::string original = readFile(path);
        const Outcome theirs = protoc(isText ? "--encode=" : "--decode=", typeName, original);
        const bool hasUnknown =
            theirs.status != 0 ||
            (!isText &&
             QString::fromStdString(theirs.out).contains(QRegularExpression(R"((?m)^ *\d+(:| \{))")));
        const QString other = isText ? "binary" : "text";
        if (hasUnknown)
            PG_VERIFY_EXIT(converted(typeName, encoding, other, original, false), 2);
        const Outcome ours = converted(typeName, encoding, other, original, hasUnknown);
        PG_VERIFY_EXIT(ours, 0);

        const std::optional<std::string> meaning =
            meaningOfWire(type, isText ? ours.out : protoc("--encode=", typeName, ours.out).out);
        QVERIFY(meaning);
        if (theirs.status == 0)
            QVERIFY(meaning == meaningOfWire(type, isText ? theirs.out : original));

        const Outcome json = converted(typeName, encoding, "json", original, hasUnknown);
        if (json.err.contains("an Any whose type") ||
            (!jsonHoldsGroupsAndExtensions && json.err.contains("groups and extensions")))
            return;
        PG_VERIFY_EXIT(json, 0);
        const Outcome back = converted(typeName, "json", "binary", json.out, false);
        PG_VERIFY_EXIT(back, 0);
        if (meaning == meaningOfWire(type, back.out))
            return;
        // JSON spells out an Any, whose payload may come back encoded in another way. This compares it
        // unpacked.
        QVERIFY(json.out.find("\"@type\"") != std::string::npos);
        QVERIFY(pb::util::MessageDifferencer::Equals(
            *parseMessage(type.descriptor(), isText ? ours.out : original),
            *parseMessage(type.descriptor(), back.out)));
    }

private Q_SLOTS:
    void initTestCase() { m_shell.write("builtin.binpb", SchemaExport({builtinSchemas()}).descriptorSet()); }

    void agreesWithProtoc_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("encoding");
        QTest::addColumn<QString>("type");
        QTest::newRow("meta graph") << samplePath("model.ckpt.meta") << "binary" << "tensorflow.MetaGraphDef";
        QTest::newRow("projector") << samplePath("projector_config.pbtxt") << "text"
                                   << "tensorboard.projector.ProjectorConfig";
    }
    void agreesWithProtoc() {
        QFETCH(QString, path);
        QFETCH(QString, encoding);
        QFETCH(QString, type);
        compareWithProtoc(path, encoding, type);
    }

    void corpusAgreesWithProtoc_data() {
        PG_REQUIRE_SHARED();
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("encoding");
        QTest::addColumn<QString>("type");
        for (const CorpusFile& file : corpus()) {
            if (file.container == "plain" && SchemaSet::builtin()->find(file.type.toStdString()))
                QTest::newRow(qPrintable(file.path)) << file.absolutePath() << file.encoding << file.type;
        }
    }
    void corpusAgreesWithProtoc() { agreesWithProtoc(); }

    void theSameEncodingIsAPlainSave() {
        QCOMPARE(m_shell.runTyped({"convert", "-", "--to", "text"}, "\xef\xbb\xbf# kept\r\ni:0x1;").out,
                 "\xef\xbb\xbf# kept\r\ni:0x1;");
        QCOMPARE(m_shell.runTyped({"convert", "-", "--to", "json"}, R"({ "i":1, "extra":2 })").out,
                 R"({ "i":1, "extra":2 })");
        QCOMPARE(
            toHex(m_shell.runTyped({"convert", "-", "--to", "binary"}, fromHex("88 00 01 f8 06 01 0a")).out),
            "88 00 01 f8 06 01 0a");
    }

    void lossTakesPermission() {
        const std::string wire = fromHex("08 01 f8 06 01");
        for (const char* destination : {"-", "out.txtpb"}) {
            const Outcome refused =
                m_shell.runTyped({"convert", "-", "--to", "text", "-o", destination}, wire);
            PG_VERIFY_EXIT(refused, 2);
            PG_VERIFY_SAYS(refused.err, "--allow-loss");
            QVERIFY(refused.out.empty() && !m_shell.has("out.txtpb"));
        }
        QCOMPARE(m_shell.runTyped({"convert", "-", "--to", "text", "--allow-loss"}, wire).out, "i: 1\n");
        PG_VERIFY_EXIT(m_shell.runTyped({"convert", "-", "--to", "binary"}, R"({"i": 1, "extra": 2})"), 2);
        PG_VERIFY_SAYS(m_shell.run({"convert", "-", "--to", "json", "--type", "none"}, wire).err, "--schema");
    }

    void streamsGoThroughJsonLines() {
        const Outcome lines = m_shell.run({"convert", samplePath("train.tfrecord"), "--to", "json"});
        PG_VERIFY_EXIT(lines, 0);
        QVERIFY(QByteArray::fromStdString(lines.out).count('\n') > 1);
        PG_VERIFY_EXIT(m_shell.run({"convert", "-", "--type", "tensorflow.Example", "--framing", "tfrecord",
                                    "--to", "binary", "-o", "back.tfrecord"},
                                   lines.out),
                       0);
        const Outcome labels = m_shell.run({"get", "back.tfrecord", R"([*].features.feature["label"])"});
        PG_VERIFY_EXIT(labels, 0);
        QCOMPARE(labels.out,
                 m_shell.run({"get", samplePath("train.tfrecord"), R"([*].features.feature["label"])"}).out);
    }
};

PG_TEST_SUITE(ConversionTest)

} // namespace pg::test

#include "conversion_test.moc"
