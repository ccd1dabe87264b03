#include "proto/document/convert/convert.h"
#include "proto/document/convert/json_export.h"
#include "proto/document/convert/json_import.h"
#include "proto/schema/compat.h"
#include "proto/syntax/framing.h"
#include "proto/syntax/wire_writer.h"
#include "tests/support/files.h"
#include "tests/support/oracle.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>

namespace pg {

using test::fromHex;
using test::rootOf;

class ConvertTest : public QObject {
    Q_OBJECT

    static const MessageType& type() { return *test::kindSchemas()->find("t.M"); }

    /// The output, followed by the reason for any failure.
    static std::string converted(const Node& source, const ConvertOptions& options) {
        StringSink sink;
        const Status status = convert(source, sink, options);
        return sink.take() + (status ? ""
                              : status.error().kind == Error::Kind::Loss
                                  ? "<loss>"
                                  : '<' + status.error().describe().toStdString() + '>');
    }

    static std::string compactJson(const Node& source, bool allowLoss = false) {
        const std::string json = converted(source, {.to = Encoding::Json, .allowLoss = allowLoss});
        const QJsonDocument parsed = QJsonDocument::fromJson(QByteArray::fromStdString(json));
        return parsed.isNull() ? json : parsed.toJson(QJsonDocument::Compact).toStdString();
    }

    static std::string framed(Syntax framing, const std::vector<std::string>& records) {
        std::string stream;
        for (const std::string& record : records)
            stream += Framing::of(framing).frame(Rope(fromHex(record)).span());
        return stream;
    }

    static std::string anyOf(const std::string& url, const std::string& payload) {
        std::string any;
        appendWireField(any, 1, Form::Bytes, url);
        appendWireField(any, 2, Form::Bytes, payload);
        std::string message;
        appendWireField(message, 13, Form::Bytes, any);
        return message;
    }

    static std::string randomMessage(QRandomGenerator& random, int depth) {
        std::string wire = fromHex(
            std::array{"", "08 00", "08 05 12 00", "22 00", "22 02 01 02 12 01 78"}[random.bounded(5)]);
        if (depth > 0 && random.bounded(2) == 0)
            appendWireField(wire, 3, Form::Bytes, randomMessage(random, depth - 1));
        for (int i = depth > 0 ? random.bounded(4) : 0; i > 0; --i) {
            appendWireField(wire, 15, Form::Bytes, randomMessage(random, depth - 1));
            appendWireField(wire, 17, Form::Bytes, "line\nbreak");
        }
        return wire;
    }

private Q_SLOTS:
    void jsonHoldsWhatAParserWouldRead() {
        QCOMPARE(compactJson(rootOf(fromHex("08 01 08 02"))), R"({"i":2})");
        QCOMPARE(compactJson(rootOf(fromHex("3a 02 08 01 30 01 3a 03 12 01 78"))), R"({"b":{"s":"x"}})");
        const Node duplicateKeys =
            rootOf(fromHex("2a 07 0a 01 6b 12 02 08 01 2a 08 0a 01 6b 12 03 12 01 78"));
        QCOMPARE(compactJson(duplicateKeys), R"({"mp":{"k":{"s":"x"}}})");
        QCOMPARE(QByteArray::fromStdString(converted(duplicateKeys, {Encoding::Json})).count("\"k\""), 1);
        QCOMPARE(compactJson(rootOf("big: 9007199254740993 # exact\n", "t.M", Syntax::Text)),
                 R"({"big":"9007199254740993"})");
    }

    void nestedTextEncodesAsLibprotobufReadsIt_data() {
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("meaning");
        for (const char* fields :
             {"i: 1 s: 'a' \"b\" m < i: 2 >, r: [1, 2] r: 3; # note }\n f: -inf", "i: 5 i: 0", "s: 'x' i: 1",
              "m { i: 1 } m { s: 'x' }", "r: [] rs: ['a', 'b']", "rm: [{ i: 1 }, { i: 2 }] rm { }",
              "r: 1 r: 2 a: 0 fx: 7", "m: { m: { m: { e: MINUS } } }"})
            QTest::newRow(fields) << fields << fields;
        // libprotobuf would write an overridden entry too.
        QTest::newRow("key twice") << "mp { key: 'k' value { i: 1 } } mp { key: 'k' value { s: 'x' } }"
                                   << "mp { key: 'k' value { s: 'x' } }";
        QTest::newRow("default key twice")
            << "mi { value: 1 } mi { key: 0 value: 2 }" << "mi { key: 0 value: 2 }";
    }

    void nestedTextEncodesAsLibprotobufReadsIt() {
        QFETCH(QString, fields);
        QFETCH(QString, meaning);
        const auto nested = [](const QString& inner) { return "m { " + inner.toStdString() + " } l: 1"; };
        const std::string wire =
            converted(rootOf(nested(fields), "t.M", Syntax::Text), {.to = Encoding::Binary});
        const auto expected = test::parseMessage(type().descriptor(), nested(meaning), Syntax::Text);
        QCOMPARE(test::toHex(wire), test::toHex(expected->SerializeAsString()));
    }

    void flawsDeepInTextAreLosses() {
        for (const std::string fields :
             {"i: x", "nope: 1", "i: [1]", "m: 1", "i { }", "m { i: 1 >", "s: 'a\n"})
            QCOMPARE(converted(rootOf("m { m { " + fields + " } }", "t.M", Syntax::Text),
                               {.to = Encoding::Binary}),
                     "<loss>");
    }

    void refusesLossBeforeTheFirstByte_data() {
        QTest::addColumn<QByteArray>("wire");
        QTest::addColumn<QByteArray>("allowed");
        const auto row = [](const char* name, const std::string& wire, const char* json) {
            QTest::newRow(name) << QByteArray::fromStdString(fromHex("08 01") + wire) << QByteArray(json);
        };
        row("unknown field", fromHex("f8 06 01"), R"({"i":1})");
        row("damage", fromHex("12"), R"({"i":1})");
        row("NaN payload", fromHex("45 01 00 c0 7f"), R"({"f":"NaN","i":1})");
        row("bad UTF-8", fromHex("1a 03 12 01 ff"), "{\"i\":1,\"m\":{\"s\":\"\xef\xbf\xbd\"}}");
        row("Any of unknown type", anyOf("type.googleapis.com/no.Such", fromHex("08 01")),
            R"({"any":{},"i":1})");
        row("unknown field in an Any", anyOf("type.googleapis.com/t.M", fromHex("08 02 f8 06 01")),
            R"({"any":{"@type":"type.googleapis.com/t.M","i":2},"i":1})");
    }
    void refusesLossBeforeTheFirstByte() {
        QFETCH(QByteArray, wire);
        QFETCH(QByteArray, allowed);
        QCOMPARE(compactJson(rootOf(wire.toStdString())), "<loss>");
        QCOMPARE(compactJson(rootOf(wire.toStdString()), true), allowed.toStdString());
    }

    void aNanPayloadIsFoundInAPackedRun() {
        QCOMPARE(compactJson(rootOf(fromHex("2a 04 00 00 c0 ff"), "tensorflow.TensorProto")), "<loss>");
        QCOMPARE(compactJson(rootOf(fromHex("2a 04 00 00 c0 7f"), "tensorflow.TensorProto")),
                 R"({"floatVal":["NaN"]})");
    }

    void anAnyMayHoldATypeFromAnotherSchema() {
        const std::string wire = anyOf("type.googleapis.com/tensorflow.VersionDef", fromHex("08 07"));
        const std::string json = compactJson(rootOf(wire));
        QCOMPARE(json, R"({"any":{"@type":"type.googleapis.com/tensorflow.VersionDef","producer":7}})");
        const Result<JsonImport> back = importJson(json, type());
        PG_VERIFY_OK(back);
        QCOMPARE(back->snapshot.bytes().toString(), wire);
    }

    void anAnyIsSpeltOutOnlyWhereEveryParserGetsItsBytesBack() {
        const auto text = [](const std::string& type, const char* hex) {
            return converted(rootOf(anyOf("type.googleapis.com/" + type, fromHex(hex))), {Encoding::Text});
        };
        QCOMPARE(text("t.M", "08 07"), "any {\n  [type.googleapis.com/t.M] {\n    i: 7\n  }\n}\n");
        const auto parsed = test::parseMessage(type().descriptor(), text("t.M", "08 07"), Syntax::Text);
        QCOMPARE(parsed->SerializeAsString(), anyOf("type.googleapis.com/t.M", fromHex("08 07")));
        // From another schema, with a padded number, and with its fields out of order.
        for (const std::string& kept :
             {text("tensorflow.VersionDef", "08 07"), text("t.M", "08 87 00"), text("t.M", "12 01 78 08 07")})
            QVERIFY2(kept.find("type_url: ") != std::string::npos, kept.c_str());
    }

    void groupsAndExtensionsAreCarriedOrCounted() {
        const Node root = rootOf(fromHex("1b 08 01 1c a0 06 05"), "u.N");
        QCOMPARE(compactJson(root), jsonHoldsGroupsAndExtensions ? R"({"[u.ext]":5,"g":{"v":1}})" : "<loss>");
    }

    void aValueThatJsonForbidsIsAnError() {
        QVERIFY(compactJson(rootOf("seconds: 999999999999999", "google.protobuf.Timestamp", Syntax::Text))
                    .starts_with("<JSON cannot hold"));
    }

    void piecesJoinToTheSameJson() {
        QRandomGenerator random(1);
        const JsonCodec codec(type());
        for (int round = 0; round < 60; ++round) {
            const std::string wire = fromHex("30 01") + randomMessage(random, 3);
            StringSink joined;
            PG_VERIFY_OK(
                writeIndentedJson(wire, codec, joined, Progress::unwatched(), 6 + random.bounded(40)));
            QCOMPARE(joined.take(), *codec.toJson(wire, JsonCodec::Layout::Indented));
        }
    }

    void textIsRefusedEarlyUnlessTheSinkIsDiscardable() {
        const Node root = rootOf(fromHex("08 01 f8 06 01"));
        QCOMPARE(converted(root, {Encoding::Text}), "<loss>");
        QCOMPARE(converted(root, {.to = Encoding::Text, .sinkIsDiscardable = true}), "i: 1\n<loss>");
        QCOMPARE(converted(root, {.to = Encoding::Text, .allowLoss = true}), "i: 1\n");
        QCOMPARE(converted(root, {Encoding::Binary}), fromHex("08 01 f8 06 01"));
    }

    void withoutATypeItSaysWhatToDo() {
        QVERIFY(QByteArray::fromStdString(converted(rootOf("\x08\x01", ""), {Encoding::Text}))
                    .contains("--schema"));
        QVERIFY(converted(rootOf("i: 1", "", Syntax::Text), {Encoding::Binary}).starts_with('<'));
    }

    void streamsBecomeLinesTextOrOtherStreams() {
        const std::vector<std::string> records{"08 01", "", "12 01 78"};
        const Node stream = rootOf(framed(Syntax::TfRecord, records), "t.M", Syntax::TfRecord);
        const std::string lines = converted(stream, {Encoding::Json});
        QCOMPARE(lines, "{\"i\":1}\n{}\n{\"s\":\"x\"}\n");
        QCOMPARE(converted(stream, {Encoding::Text}),
                 "# record 0\ni: 1\n\n# record 1\n\n# record 2\ns: \"x\"\n");
        QCOMPARE(converted(stream, {Encoding::Binary, Syntax::Grpc}), framed(Syntax::Grpc, records));
        QVERIFY(converted(stream, {Encoding::Binary}).starts_with("<Records without a framing"));
        QCOMPARE(converted(stream.at(2), {Encoding::Binary, Syntax::Delimited}), fromHex("03 12 01 78"));
        QCOMPARE(importJson(lines, type(), Syntax::TfRecord)->snapshot.bytes().toString(),
                 framed(Syntax::TfRecord, records));
        QCOMPARE(importJson(lines, type())->snapshot.syntax(), Syntax::Delimited);
    }

    void aBadChecksumIsNotBlessed() {
        std::string bytes = framed(Syntax::TfRecord, {"08 01", "08 02"});
        bytes.back() ^= 1;
        const Node stream = rootOf(bytes, "t.M", Syntax::TfRecord);
        QCOMPARE(converted(stream, {Encoding::Json}), "<loss>");
        QCOMPARE(converted(stream, {Encoding::Binary, Syntax::Delimited}), "<loss>");
        QCOMPARE(converted(stream, {.to = Encoding::Json, .allowLoss = true}), "{\"i\":1}\n");
    }

    void manyLinesKeepTheirOrder() {
        std::string lines;
        for (int i = 1; i < 1500; ++i)
            lines += "{\"i\":" + std::to_string(i) + "}\n";
        const Result<JsonImport> imported = importJson(lines, type());
        PG_VERIFY_OK(imported);
        QCOMPARE(converted(rootOf(imported->snapshot.bytes().toString(), "t.M", Syntax::Delimited),
                           {Encoding::Json}),
                 lines);
    }

    void importTakesAByteOrderMarkAndBracesInStrings() {
        const Result<JsonImport> imported =
            importJson("\xef\xbb\xbf{\r\n \"s\": \"}\\\"{\",\r\n \"f\": -0.0\r\n}\r\n", type());
        PG_VERIFY_OK(imported);
        QCOMPARE(imported->snapshot.syntax(), Syntax::Wire);
        QCOMPARE(test::toHex(imported->snapshot.bytes().toString()), "12 03 7d 22 7b 45 00 00 00 80");
        QVERIFY(!imported->loss);
    }

    void importPlacesErrorsAndUnknownKeys() {
        const Result<JsonImport> broken = importJson("{\"i\": 1}\n{\n \"i\": 2,\n \"s\" \"x\"\n}", type());
        QVERIFY(!broken);
        QCOMPARE(broken.error().where.line, 4);

        const Result<JsonImport> lossy = importJson("{\"i\": 1}\n{\"nmae\": 1, \"i\": 2}", type());
        PG_VERIFY_OK(lossy);
        QCOMPARE(test::toHex(lossy->snapshot.bytes().toString()), "02 08 01 02 08 02");
        QVERIFY(lossy->loss && lossy->loss->message.contains("nmae"));
        QCOMPARE(lossy->loss->where.line, 2);

        for (const char* json : {"{\"i\": 1.5}", "{\"i\": 1", "{\"i\": 1} x", "}"})
            QVERIFY2(!importJson(json, type()), json);
        QVERIFY(!importJson("{} {}", type(), Syntax::Wire));
    }
};

PG_TEST_SUITE(ConvertTest)

} // namespace pg

#include "convert_test.moc"
