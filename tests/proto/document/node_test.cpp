#include "proto/document/node/node_data.h"
#include "proto/document/summary.h"
#include "tests/support/editing.h"
#include "tests/support/suite.h"

#include <google/protobuf/text_format.h>

namespace pg {

class NodeTest : public QObject {
    Q_OBJECT

    static Node wire(std::string_view hex, std::string_view type = "t.M") {
        return test::rootOf(test::fromHex(hex), type);
    }

    /// Every node that can be reached is where its path and its range say.
    static void verifyPlaces(const Node& root, const Node& node) {
        if (node.isOverridden() || node.kind() == Node::Kind::Damage)
            return;
        const Node found = test::nodeOf(root, node.path());
        QVERIFY2(found && found.range() == node.range(), node.path().c_str());
        if (node.kind() == Node::Kind::Scalar && !node.hasFields() && !node.hasElements() &&
            !node.valueRange().empty() && node.data().isPresent)
            QCOMPARE(root.locate(node.valueRange().begin).path(), node.path());
        for (const Node& child : node.children())
            verifyPlaces(root, child);
        for (Count i = 0; i < node.count(); ++i)
            verifyPlaces(root, node.at(i));
    }

private Q_SLOTS:
    void readsAsLibprotobufDoes_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("hex");
        const auto row = [](const char* name, const char* type, const char* hex) {
            QTest::newRow(name) << type << hex;
        };
        row("last scalar wins", "t.M", "08 05 08 00");
        row("messages merge", "t.M", "1a 02 08 01 08 01 1a 03 12 01 78");
        row("a switched oneof forgets", "t.M", "3a 02 08 01 30 01 3a 03 12 01 78");
        row("packed and unpacked mix", "t.M", "20 01 22 02 02 03 22 00 20 04");
        row("last key replaces", "t.M", "2a 07 0a 01 6b 12 02 08 01 2a 08 0a 01 6b 12 03 12 01 78");
        row("empty entry", "t.M", "2a 00");
        row("value before key", "t.M", "82 01 04 10 02 08 01");
        row("wrong wire type", "t.M", "0a 01 05 0d 01 00 00 00");
        row("padding", "t.M", "88 00 81 00 12 81 00 78");
        row("truncation", "t.M", "08 85 80 80 80 10 50 80 80 80 80 10");
        row("five-byte negative", "t.M", "08 ff ff ff ff 0f");
        row("negative zero", "t.M", "45 00 00 00 80");
        row("group", "u.N", "1b 08 01 1c 43 08 01 44");
        row("length for a group", "u.N", "1a 02 08 01");
        row("closed enum", "u.N", "08 01 08 09 30 05 38 09 22 03 01 09 02");
        row("extension", "u.N", "a0 06 05");
        row("message set", "u.N", "52 09 0b 10 e8 07 1a 02 08 05 0c");
        row("message set, payload first", "u.N", "52 09 0b 1a 02 08 05 10 e8 07 0c");
    }
    void readsAsLibprotobufDoes() {
        QFETCH(QString, type);
        QFETCH(QString, hex);
        const Node root = wire(hex.toStdString(), type.toStdString());
        const test::MessagePtr expected =
            test::parseMessage(root.messageType()->descriptor(), root.bytes().toString());
        QVERIFY(expected);
        QCOMPARE(test::canonical(root), test::canonicalWithoutUnknown(*expected));
        verifyPlaces(root, root);
    }

    void readsRandomMessagesAndTheirMerges() {
        QRandomGenerator random(2);
        for (int round = 0; round < 40; ++round) {
            const char* type = round % 3 == 0 ? "u.N" : "t.M";
            const pb::Descriptor& descriptor = test::kindSchemas()->find(type)->descriptor();
            std::string bytes;
            std::string text;
            for (int part = 0; part <= round % 4; ++part) {
                const test::MessagePtr message = test::randomMessage(descriptor, random, 2);
                bytes += message->SerializeAsString();
                QVERIFY(pb::TextFormat::PrintToString(*message, &text));
                QCOMPARE(test::canonical(test::rootOf(text, type, Syntax::Text)), test::canonical(*message));
            }
            const Node root = test::rootOf(bytes, type);
            QCOMPARE(test::canonical(root), test::canonical(*test::parseMessage(descriptor, bytes)));
            verifyPlaces(root, root);
            const Node textRoot = test::rootOf(text, type, Syntax::Text);
            verifyPlaces(textRoot, textRoot);
        }
    }

    void keepsWhatAParserIgnoresVisible() {
        const std::vector<Node> children = wire("08 01 08 02 0a 01 05").children();
        QCOMPARE(children.size(), 3U);
        QVERIFY(children[0].isOverridden());
        QCOMPARE(children[1].integer(), 2);
        QVERIFY(children[2].isUnknown());
        QCOMPARE(children[2].name(), "1");
    }

    void dropsAMapEntryOutsideAClosedEnum() {
        const Node root = wire("2a 04 08 01 10 09 2a 04 08 02 10 02", "u.N");
        QCOMPARE(root.child("mc").count(), 1);
        QVERIFY(root.child("5").isUnknown());
    }

    void showsWhatIsReadableBeforeDamage() {
        const std::vector<Node> children = wire("08 01 0a").children();
        QCOMPARE(children.size(), 2U);
        QCOMPARE(children[1].kind(), Node::Kind::Damage);
        QCOMPARE(children[1].range().begin, 2);
        QCOMPARE(wire("12 01 e2 08 01").child("i").integer(), 1);

        const Node cut = wire("1a 7f 08 07 12").child("m");
        QCOMPARE(cut.flaw(), Flaw::Cut);
        QCOMPARE(cut.child("i").integer(), 7);
    }

    void guessesWithNoSchema() {
        const Node text = wire("0a 02 68 69", "").child("1");
        QVERIFY(text.isGuess());
        QCOMPARE(summarize(text), "hi");
        const std::vector<Reading> others = text.readings();
        QVERIFY(std::ranges::find(others, Reading{ValueType::Message}) != others.end());
        QCOMPARE(text.asMessage().child("13").integer(), 105);

        QCOMPARE(summarize(wire("0a 03 01 02 03", "").child("1")), "[1, 2, 3]");
        QCOMPARE(summarize(wire("08 81 80 80 80 80 80 80 10", "").child("1")), "9007199254740993");
        QCOMPARE(summarize(wire("08 ff ff ff ff ff ff ff ff ff 01", "").child("1")), "-1");
        QCOMPARE(summarize(wire("0d 00 00 00 3f 12 02 08 07", "")), "1: 0.5, 2: {1: 7}");
    }

    void aChosenReadingOverrulesTheGuess() {
        const Node guessed = wire("08 03 08 05", "");
        auto chosen = std::make_shared<Interpretation>(*guessed.interpretation());
        chosen->readings = {{"1", {ValueType::Sint64}}, {"1[1]", {ValueType::Bool}}};
        const Node root = Node::root(guessed.snapshot(), chosen);
        QCOMPARE(summarize(root.child("1")), "[-2, true]");
        QVERIFY(!root.child("1").at(0).isGuess());
    }

    void looksInsideAnAny() {
        for (const char* text :
             {"any { [x.org/a/t.M] { i: 4 } }", R"(any { type_url: "x.org/a/t.M" value: "\010\004" })"}) {
            const Node any = test::rootOf(text, "t.M", Syntax::Text).child("any");
            QCOMPARE(any.child("type_url").string(), "x.org/a/t.M");
            QCOMPARE(any.anyPayload().child("i").integer(), 4);
        }
    }

    void givesCommentsTheirRows() {
        const Node root = test::rootOf("i: 1\r\n# above\r\ns: \"#\"  # beside\r\nm { # inside\r\n}\r\n",
                                       "t.M", Syntax::Text);
        QCOMPARE(root.child("i").comment(), "");
        QCOMPARE(root.child("s").comment(), "above\nbeside");
        QCOMPARE(root.child("m").comment(), "inside");
    }

    void readsRecordsAndResumesAfterDamage() {
        const std::string record = test::fromHex("0200000000000000 78270b34 0801 14275611");
        const std::string badPayload = test::fromHex("0200000000000000 78270b34 0802 14275611");
        const Node stream = test::rootOf(record + "junk" + badPayload + record + record.substr(0, 14), "t.M",
                                         Syntax::TfRecord);
        QCOMPARE(stream.count(), 5);
        QCOMPARE(stream.at(0).flaw(), Flaw::None);
        QCOMPARE(stream.at(1).bytes().toString(), "junk");
        QCOMPARE(stream.at(2).flaw(), Flaw::BadChecksum);
        QCOMPARE(stream.at(3).child("i").path(), "[3].i");
        QCOMPARE(stream.at(4).flaw(), Flaw::Cut);
        QCOMPARE(stream.at(4).child("i").integer(), 1);
    }

    void stopsAtTheDepthLimit() {
        std::string text;
        for (int i = 0; i < 5000; ++i)
            text += "m{";
        Node node = test::rootOf(text + std::string(5000, '}'), "t.M", Syntax::Text);
        while (node.hasFields())
            node = node.child("m");
        QCOMPARE(node.depth(), maxDepth + 1);
    }
};

PG_TEST_SUITE(NodeTest)

} // namespace pg

#include "node_test.moc"
