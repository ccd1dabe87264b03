#include "proto/document/history.h"
#include "proto/document/node/node_data.h"
#include "proto/syntax/wire_writer.h"
#include "tests/support/editing.h"
#include "tests/support/suite.h"

#include <set>

namespace pg {

/// Laziness is guarded by what a glance gets through, which is a count, and never by a clock.
class LevelTest : public QObject {
    Q_OBJECT

    static constexpr int many = 70000;

    static std::string wideDocument(const QString& shape) {
        std::string bytes;
        std::string run;
        for (int i = 0; i < many; ++i) {
            const std::string number = std::to_string(i);
            std::string field;
            appendTag(field, 1, Form::Varint);
            appendVarint(field, i);
            if (shape == "messages")
                appendWireField(bytes, 15, Form::Bytes, field);
            else if (shape == "packed")
                appendVarint(run, i);
            else if (shape == "text")
                bytes += "rm { i: " + number + " }\n";
            else
                run += (i > 0 ? ", " : "") + number;
        }
        if (shape == "packed")
            appendWireField(bytes, 4, Form::Bytes, run);
        return shape == "text list" ? "r: [" + run + "]\n" : bytes;
    }

    static Node listOf(const Node& root) {
        return root.child("rm").isPresent() ? root.child("rm") : root.child("r");
    }
    static Node numberOf(const Node& element) { return element.hasFields() ? element.child("i") : element; }

private Q_SLOTS:
    void aWideLevelStaysIndexedThroughEdits_data() {
        QTest::addColumn<QString>("shape");
        for (const char* shape : {"messages", "packed", "text", "text list"})
            QTest::newRow(shape) << shape;
    }
    void aWideLevelStaysIndexedThroughEdits() {
        QFETCH(QString, shape);
        const Node opened =
            test::rootOf(wideDocument(shape), "t.M", shape.startsWith("text") ? Syntax::Text : Syntax::Wire,
                         Effort::Glance);
        QVERIFY(opened.isProvisional());
        QVERIFY(listOf(opened).count() >= 4096 && listOf(opened).count() < many);
        QCOMPARE(numberOf(listOf(opened).at(4000)).integer(), 4000);
        QVERIFY(!Edit(opened).remove(listOf(opened).at(0)));
        QCOMPARE(listOf(opened.scanned()).count(), many);

        History history(opened.snapshot());
        std::vector<int> expected(many);
        std::iota(expected.begin(), expected.end(), 0);
        QRandomGenerator random(3);
        const auto glance = [&] {
            return Node::root(history.current(), opened.interpretation(), Effort::Glance);
        };
        for (int round = 0; round < 12; ++round) {
            const Node root = glance();
            QVERIFY(!root.isProvisional());
            const Node list = listOf(root);
            QCOMPARE(list.count(), std::ssize(expected));
            const int index = random.bounded(static_cast<int>(expected.size()));
            QCOMPARE(numberOf(list.at(index)).integer(), expected[index]);
            QCOMPARE(root.locate(list.at(index).range().begin).index(), index);
            Edit edit(root);
            if (round % 3 == 0) {
                PG_VERIFY_OK(edit.remove(list.at(index)));
                expected.erase(expected.begin() + index);
            } else {
                PG_VERIFY_OK(edit.set(numberOf(round % 3 == 1 ? list.at(index) : list.newElement(index)),
                                      Value::ofInteger(ValueType::Int32, -round)));
                *(round % 3 == 1 ? expected.begin() + index : expected.emplace(expected.begin() + index)) =
                    -round;
            }
            PG_VERIFY_OK(history.apply(*edit.commit(), {}));
        }
        std::vector<int> actual;
        listOf(glance()).forEach([&](const Node& element) {
            actual.push_back(static_cast<int>(numberOf(element).integer()));
            return true;
        });
        QVERIFY(actual == expected);
        while (history.nextUndo()) {
            history.undo();
            QVERIFY(!glance().isProvisional());
        }
        QCOMPARE(listOf(glance()).count(), many);
        QVERIFY(!history.isModified());
    }

    void theSavedDocumentStaysIndexedThroughEdits() {
        const Node opened = test::rootOf(wideDocument("messages"), "t.M", Syntax::Wire);
        History history(opened.snapshot());
        Edit edit(opened);
        PG_VERIFY_OK(edit.remove(listOf(opened).at(7)));
        PG_VERIFY_OK(history.apply(*edit.commit(), {}));
        const Node saved = Node::root(history.saved(), opened.interpretation(), Effort::Glance);
        QVERIFY(!saved.isProvisional());
        QCOMPARE(listOf(saved).count(), many);
    }

    void batchesHoldEachItemOnce_data() { aWideLevelStaysIndexedThroughEdits_data(); }
    void batchesHoldEachItemOnce() {
        QFETCH(QString, shape);
        const std::string part = wideDocument(shape);
        const Node root =
            test::rootOf(part + part, "t.M", shape.startsWith("text") ? Syntax::Text : Syntax::Wire);
        const Level& level = root.data().level();
        std::vector<Offset> begins;
        const auto note = [&](const Item& item) {
            begins.push_back(item.begin);
            return true;
        };
        QVERIFY(level.batches().size() > 1);
        for (const Level::Batch& batch : level.batches())
            QVERIFY(level.forEachInBatch(batch, note));
        QCOMPARE(std::ssize(begins), 2 * many);
        QVERIFY(std::ranges::adjacent_find(begins, std::greater_equal()) == begins.end());
        const Offset last = std::exchange(begins, {}).back();
        level.forEachLastItem(note);
        QCOMPARE(begins.back(), last);
    }

    void theIndexStaysShortAndRightThroughManyEdits() {
        std::vector<int> expected(1'200'000);
        std::string run;
        for (int i = 0; i < std::ssize(expected); ++i)
            appendVarint(run, expected[i] = i % 3 == 0 ? -i : i);
        std::string bytes;
        appendWireField(bytes, 4, Form::Bytes, run);
        const Node opened = test::rootOf(bytes + bytes);
        const std::vector<int> half = expected;
        expected.insert(expected.end(), half.begin(), half.end());
        QCOMPARE(opened.child("r").count(), std::ssize(expected));
        History history(opened.snapshot());
        QRandomGenerator random(5);
        for (int round = 0; round < 150; ++round) {
            const Node root = Node::root(history.current(), opened.interpretation(), Effort::Glance);
            const Node list = root.child("r");
            QVERIFY(!root.isProvisional());
            QCOMPARE(list.count(), std::ssize(expected));
            QCOMPARE(list.size(), root.size());
            QVERIFY(history.current().cache().segments(root.body())->size() * 4 <
                    static_cast<std::size_t>(root.data().level().batches().back().leaves.end));
            const int index = random.bounded(static_cast<int>(expected.size()));
            QCOMPARE(list.at(index).integer(), expected[index]);
            QCOMPARE(root.locate(list.at(index).range().begin).index(), index);
            Edit edit(root);
            PG_VERIFY_OK(round % 2 == 0 ? edit.remove(list.at(index))
                                        : edit.setFromText(list.at(index), "-1"));
            if (round % 2 == 0)
                expected.erase(expected.begin() + index);
            else
                expected[index] = -1;
            PG_VERIFY_OK(history.apply(*edit.commit(), {}));
        }
    }

    void countingPackedNumbersStopsAtOneThatIsTooLong() {
        for (int before = 5000; before < 5009; ++before) {
            for (const int continued : {9, 10, 17}) {
                std::string bytes;
                appendWireField(bytes, 4, Form::Bytes,
                                std::string(before, '\1') + std::string(continued, '\x80') +
                                    std::string(100, '\1'));
                QCOMPARE(test::rootOf(bytes).child("r").count(), continued == 9 ? before + 100 : before);
            }
        }
    }

    void findsManyPlacesInOnePass() {
        for (const char* shape : {"messages", "packed", "text", "text list"}) {
            const Node root =
                test::rootOf(wideDocument(shape), "t.M", shape[0] == 't' ? Syntax::Text : Syntax::Wire);
            std::vector<Offset> offsets;
            std::vector<std::string> paths;
            for (Count i = 0; i < many; i += 1 + i / 8) {
                offsets.insert(offsets.end(), 2, numberOf(listOf(root).at(i)).valueRange().begin);
                paths.insert(paths.end(), 2, numberOf(listOf(root).at(i)).path());
            }
            offsets.push_back(root.size());
            paths.emplace_back(".");
            std::vector<std::string> found;
            root.locate(offsets, [&](const Node& node) { found.push_back(node.path()); });
            QVERIFY2(found == paths, shape);
        }
    }

    void aMessageOfManyPartsIsScannedOnceToFindThemAll() {
        const Node root = test::rootOf(QByteArray("\x1a\x02\x20\x01").repeated(2000).toStdString());
        std::vector<Offset> offsets;
        for (Offset at = 3; at < root.size(); at += 4)
            offsets.push_back(at);
        std::set<std::shared_ptr<const NodeData>> messages;
        Count index = 0;
        root.locate(offsets, [&](const Node& number) {
            QCOMPARE(number.index(), index++);
            messages.insert(number.parent().parent().shared());
        });
        QCOMPARE(index, 2000);
        QVERIFY(messages.size() <= 2);
    }

    void aLargeMapKnowsItsDuplicatesAfterEachEdit() {
        const auto entry = [](int key) {
            std::string fields = "\x08";
            appendVarint(fields, key);
            std::string bytes;
            appendWireField(bytes, 16, Form::Bytes, fields);
            return bytes;
        };
        constexpr int keys = 270'000;
        std::string bytes;
        for (int i = 0; i < keys; ++i)
            bytes += entry(i);
        const Node opened = test::rootOf(bytes + entry(7));
        const auto key = [](int number) { return Value::ofInteger(ValueType::Int32, number); };
        const auto mapOf = [&](const Snapshot& snapshot) {
            return Node::root(snapshot, opened.interpretation()).child("mi");
        };
        const Node map = opened.child("mi");
        QVERIFY(map.at(7).isOverridden());
        // Enough look-ups for the map to be indexed by key.
        for (int i = 0; i < 300; ++i)
            QCOMPARE(map.find(key(i * 899 + 7)).index(), i == 0 ? keys : i * 899 + 7);
        QVERIFY(!map.find(key(keys)).isPresent());

        // No edit makes a duplicate, but undoing one can.
        const Offset at = map.at(100'000).range().begin;
        const std::vector<Splice> splices{{{at, at}, entry(200'000) + entry(keys)}};
        const OffsetMap changes(splices);
        const Snapshot doubled = opened.snapshot().after(changes, opened.snapshot().bytes().spliced(splices));
        const Node changed = mapOf(doubled);
        QVERIFY(changed.at(7).isOverridden() && changed.at(100'000).isOverridden());
        QVERIFY(!changed.at(100'001).isOverridden());
        QCOMPARE(changed.find(key(200'000)).index(), 200'002);
        const Node undone = mapOf(doubled.after(changes.inverted(), opened.snapshot().bytes()));
        QVERIFY(undone.at(7).isOverridden() && !undone.at(100'000).isOverridden());
    }

    void aHugeTextBlockShowsItsStartAtOnce() {
        std::string text = "i: 1\nm {\n";
        while (text.size() < 3 << 20)
            text += "  rs: \"" + std::string(4000, 'x') + "\"\n";
        const Node opened = test::rootOf(text + "}\nu: 2\n", "t.M", Syntax::Text, Effort::Glance);
        QVERIFY(opened.isProvisional());
        QVERIFY(!opened.child("u").isPresent());
        QCOMPARE(opened.child("m").flaw(), Flaw::None);
        QVERIFY(opened.child("m").child("rs").count() > 100);

        const Node whole = opened.scanned();
        QCOMPARE(whole.child("u").integer(), 2);
        Edit edit(whole);
        PG_VERIFY_OK(edit.setFromText(whole.child("m").scanned().child("rs").at(500), "}"));
        const Node edited = Node::root(edit.commit()->snapshot, opened.interpretation(), Effort::Glance);
        QVERIFY(!edited.isProvisional());
        QCOMPARE(edited.child("u").integer(), 2);
        QCOMPARE(edited.child("m").child("rs").at(500).string(), "}");
    }

    void aWideMapKnowsItsDuplicateKeys() {
        std::string text;
        for (int i = 0; i < 3000; ++i)
            text += "mi { key: " + std::to_string(i % 2999) + " value: " + std::to_string(i) + " }\n";
        const Node map = test::rootOf(text, "t.M", Syntax::Text).child("mi");
        QVERIFY(map.at(0).isOverridden());
        QVERIFY(!map.at(1).isOverridden());
        const Node winner = map.find(Value::ofInteger(ValueType::Int32, 0));
        QCOMPARE(winner.index(), 2999);
        QCOMPARE(map.find(Value::ofInteger(ValueType::Int32, 1700)).integer(), 1700);
        QVERIFY(!map.find(Value::ofInteger(ValueType::Int32, 5000)).isPresent());
        QVERIFY(!test::afterEdit(map, [&](Edit& edit) { return edit.remove(winner); }).contains("key: 0 "));
    }

    void singularsAmongTheElementsStayKnownThroughEdits() {
        for (const Syntax syntax : {Syntax::Wire, Syntax::Text}) {
            const auto part = [&](int i) {
                const std::string text = "r: [1, 2] m { r: " + std::to_string(i) +
                                         " } i: " + std::to_string(i) +
                                         QByteArray(" rs: 'x'").repeated(300).toStdString() + '\n';
                return syntax == Syntax::Text
                           ? text
                           : test::parseMessage(test::kindSchemas()->find("t.M")->descriptor(), text,
                                                Syntax::Text)
                                 ->SerializeAsString();
            };
            std::string bytes;
            for (int i = 1; i <= 60; ++i)
                bytes += part(i);
            Node root = test::rootOf(bytes, "t.M", syntax);
            for (int round = 0; round < 6; ++round) {
                Edit edit(root);
                PG_VERIFY_OK(edit.setFromText(root.child("rs").at(round * 3001), "longer"));
                PG_VERIFY_OK(edit.setFromText(root.child("m").child("r").at(round * 7), "-1"));
                root = Node::root(edit.commit()->snapshot, root.interpretation(), Effort::Glance);
                QVERIFY(!root.isProvisional());
                QVERIFY(test::canonical(root) ==
                        test::canonical(test::rootOf(root.snapshot().bytes().toString(), "t.M", syntax)));
                QCOMPARE(root.child("m").child("r").count(), 60);
                const auto isBundle = [](const Segment& s) {
                    return s.contents->height > 0 && s.contents->hasSingulars;
                };
                QVERIFY(std::ranges::any_of(*root.snapshot().cache().segments(root.body()), isBundle));
            }
        }
    }

    void aGlanceGetsThroughRepeatedSingularsOnceScanned() {
        std::string bytes;
        for (int i = 0; i < many; ++i)
            bytes += "\x08\x01";
        const Node opened = test::rootOf(bytes + "\x08\x02", "t.M", Syntax::Wire, Effort::Glance);
        QVERIFY(opened.isProvisional() && !opened.scanned().isProvisional());
        const Node again = Node::root(opened.snapshot(), opened.interpretation(), Effort::Glance);
        QVERIFY(!again.isProvisional());
        QCOMPARE(again.child("i").integer(), 2);
    }

    void aCancelledScanGivesNothing() {
        Progress progress;
        progress.cancel();
        QVERIFY(test::rootOf(wideDocument("messages"), "t.M", Syntax::Wire, Effort::Glance)
                    .scanned(progress)
                    .isNull());
    }
};

PG_TEST_SUITE(LevelTest)

} // namespace pg

#include "level_test.moc"
