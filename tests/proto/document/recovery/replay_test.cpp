#include "proto/document/convert/transcode.h"
#include "proto/document/recovery/replay.h"
#include "tests/support/opened.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace pg {

class ReplayTest : public QObject {
    Q_OBJECT

    static std::vector<DescribedStep> stepsOf(const Document& document) {
        std::vector<DescribedStep> steps;
        const auto rootOf = [&](const Rope& bytes) {
            return Node::root(Snapshot(bytes, document.history.current().syntax()), document.interpretation);
        };
        for (const History::Step& step : document.history.appliedSteps()) {
            std::vector<PathEdit>& edits = steps.emplace_back(DescribedStep{step.label, {}}).edits;
            if (!describeChanges(rootOf(step.before), rootOf(step.after), step.changes,
                                 [&](PathEdit&& edit) { edits.push_back(std::move(edit)); }))
                edits = {PathEdit{.path = "."}};
        }
        return steps;
    }

    static Document graph(const std::string& text) {
        return test::openContent(text, {.typeName = "GraphDef"});
    }
    static std::string contentOf(const Document& document) {
        return document.history.current().bytes().toString();
    }

    /// The places of the conflicts.
    static std::string replayOnto(Document& theirs, const Document& mine) {
        std::string places;
        for (const Conflict& conflict : test::granted(replay(theirs, stepsOf(mine))))
            places += conflict.path + ';';
        return places;
    }

    static Node randomNode(QRandomGenerator& random, Node node) {
        while (!node.parent() || random.bounded(7) > 0) {
            std::vector<Node> inside =
                node.kind() == Node::Kind::Message ? node.children() : std::vector<Node>();
            if (node.kind() != Node::Kind::Scalar && node.count() > 0)
                inside.push_back(node.at(random.bounded(static_cast<int>(node.count()))));
            if (inside.empty())
                break;
            node = inside[random.bounded(static_cast<int>(inside.size()))];
        }
        return node;
    }

    static Status editAtRandom(QRandomGenerator& random, Edit& edit, const Node& node) {
        const int choice = random.bounded(5);
        if (choice == 0 && node.isElement())
            return edit.duplicate(node);
        if (choice == 1 && node.isElement())
            return node.key() ? edit.rename(node, Value::ofString('k' + std::to_string(random.generate())))
                              : edit.move(node, random.bounded(static_cast<int>(node.parent().count()) + 1));
        if (const MessageType* type = node.kind() == Node::Kind::Message ? node.messageType() : nullptr;
            type && choice < 4 && !type->fields().empty())
            return edit.create(
                node.child(type->fields()[random.bounded(static_cast<int>(type->fields().size()))]));
        return choice < 4 ? edit.setFromText(node, std::to_string(random.bounded(200))) : edit.remove(node);
    }

private Q_SLOTS:
    void keepsBothSidesChanges() {
        Document mine = graph("node { name: 'a' op: 'X' }\nnode { name: 'b' op: 'Y' }\n");
        test::setAt(mine, "node[1].op", "Mine");
        test::setAt(mine, "node[1].attr[\"T\"].i", "3");
        test::setAt(mine, "node[+]", "name: 'z'");
        Document theirs = graph("# new\nnode { name: 'a' op: 'Theirs' }\nnode { name: 'b' op: 'Y' device: "
                                "'d' }\nnode { name: 'c' }\n");
        QCOMPARE(replayOnto(theirs, mine), "");
        QCOMPARE(
            textForReading(theirs.root()),
            textForReading(graph("node { name: 'a' op: 'Theirs' } node { name: 'b' op: 'Mine' device: 'd' "
                                 "attr { key: 'T' value { i: 3 } } } node { name: 'c' } node { name: 'z' }")
                               .root()));
        QVERIFY(contentOf(theirs).starts_with("# new\n"));
        QCOMPARE(theirs.history.appliedSteps().size(), 3U);
    }

    void leavesOutWhatNoLongerMatches_data() {
        QTest::addColumn<QByteArray>("theirText");
        QTest::newRow("another value") << QByteArray("node { name: 'a' attr { key: 'T' value { i: 9 } } }");
        QTest::newRow("another element") << QByteArray("node { name: 'b' attr { key: 'T' value { i: 1 } } }");
        QTest::newRow("another member") << QByteArray("node { name: 'a' attr { key: 'T' value { s: '' } } }");
        QTest::newRow("no key") << QByteArray("node { name: 'a' }");
        QTest::newRow("no element") << QByteArray("version: 1");
    }
    void leavesOutWhatNoLongerMatches() {
        QFETCH(const QByteArray, theirText);
        for (const char* member : {"i", "f"}) {
            Document mine = graph("node { name: 'a' attr { key: 'T' value { i: 1 } } }");
            test::setAt(mine, std::string("node[0].attr[\"T\"].") + member, "2");
            Document theirs = graph(theirText.toStdString());
            QVERIFY(replayOnto(theirs, mine).starts_with("node[0].attr[\"T\"]."));
            QCOMPARE(contentOf(theirs), theirText.toStdString());
        }
    }

    void acceptsTheSameChangeFromBothSides() {
        Document mine = graph("version: 1");
        test::setAt(mine, "version", "2");
        Document theirs = graph("version: 2");
        QCOMPARE(replayOnto(theirs, mine), "");
        QVERIFY(!theirs.history.isModified());
    }

    void knowsARecordByItsContent() {
        const auto stream = [](const std::vector<std::string>& records) {
            return test::framed(Syntax::TfRecord, records);
        };
        Document mine = test::openContent(stream({"\x08\x01\x10\x01", "\x08\x01\x10\x02"}));
        test::setAt(mine, "[0].1", "7");
        Document grown = test::openContent(stream({"\x08\x01\x10\x01", "\x08\x01\x10\x02", "\x08\x03"}));
        QCOMPARE(replayOnto(grown, mine), "");
        QCOMPARE(contentOf(grown), stream({"\x08\x07\x10\x01", "\x08\x01\x10\x02", "\x08\x03"}));
        Document shuffled = test::openContent(stream({"\x08\x01\x10\x02", "\x08\x01\x10\x01"}));
        QCOMPARE(replayOnto(shuffled, mine), "[0].1;");
    }

    void worksWithoutASchema() {
        Document mine = test::openContent("train { batch: 1 }\nstep: 1\n");
        test::setAt(mine, "train.batch", "32");
        test::changeAt(mine, "train", [](Edit& edit, const Node& node) {
            return edit.setFromText(node.newField("rate"), "0.5");
        });
        test::changeAt(mine, "step", [](Edit& edit, const Node& node) {
            return edit.setFromText(node.newOccurrence(), "2");
        });
        Document theirs = test::openContent("# theirs\ntrain { batch: 1 }\nstep: 1\n");
        QCOMPARE(replayOnto(theirs, mine), "");
        QCOMPARE(contentOf(theirs), "# theirs\n" + contentOf(mine));
    }

    void carriesOnlyThePartOfALongValueThatChanged() {
        Document mine = graph(test::graphOf({"a"}, 100'000));
        test::changeAt(mine, "node[1].attr[\"value\"].tensor.tensor_content",
                       [](Edit& edit, const Node& node) { return edit.overwrite(node, {8, 12}, "MINE"); });
        QCOMPARE(stepsOf(mine).at(0).edits.at(0).content.bytes.toString(), "MINE");
        Document theirs = graph(test::graphOf({"longer"}, 100'000));
        QCOMPARE(replayOnto(theirs, mine), "");
        QVERIFY(contentOf(theirs).find("wMINEw") != std::string::npos);
    }

    void reportsAChangeThatNoPathLeadsTo() {
        Document mine = test::openContent(test::fromHex("08 01 ff"));
        test::changeAt(mine, ".",
                       [](Edit& edit, const Node& root) { return edit.remove(root.children().back()); });
        Document theirs = test::openContent(test::fromHex("08 02 ff"));
        QCOMPARE(replayOnto(theirs, mine), ".;");
    }

    void leadsToTheSameMessageOnAnUnchangedFile() {
        const std::string binary = test::graphOf({"a", "b", "c", "d"}, 9);
        QRandomGenerator random(5);
        for (int round = 0; round < 120; ++round) {
            const std::string original = round % 2 ? binary : textForReading(graph(binary).root());
            Document mine = graph(original);
            for (int step = 0; step < 5; ++step) {
                Edit edit(mine.root());
                if (editAtRandom(random, edit, randomNode(random, mine.root())))
                    PG_VERIFY_OK(mine.history.apply(test::granted(edit.commit()), "Change"));
            }
            Document theirs = graph(original);
            QCOMPARE(replayOnto(theirs, mine), "");
            QCOMPARE(textForReading(theirs.root()), textForReading(mine.root()));
        }
    }
};

PG_TEST_SUITE(ReplayTest)

} // namespace pg

#include "replay_test.moc"
