#include "proto/document/convert/transcode.h"
#include "proto/query/bulk.h"
#include "proto/query/bulk_editor.h"
#include "proto/query/search/search.h"
#include "proto/syntax/wire_writer.h"
#include "tests/proto/query/query_samples.h"
#include "tests/support/opened.h"

#include <QRandomGenerator>

namespace pg::test {

/// An edit that is not made by Edit::make() takes no parts, which makes it the reference.
class BulkEditorTest : public QObject {
    Q_OBJECT

    static constexpr int longList = 4300;

    using Fill = std::function<Result<Count>(Edit&)>;

    static std::string outcomeOf(const Result<Revision>& revision, Count count) {
        return revision ? std::to_string(count) + ' ' + revision->snapshot.bytes().toString()
                        : revision.error().describe().toStdString();
    }

    /// With a large batch nothing is settled, which would start the edit again for its own reasons.
    static bool agree(const Node& root, const Fill& fill, Count batch = 4096) {
        Edit plain(root);
        const Result<Count> counted = fill(plain);
        Count shared = 0;
        const Result<Revision> revision = Edit::make(
            root,
            [&](Edit& edit) -> Status {
                const Result<Count> count = fill(edit);
                PG_TRY(count);
                shared = *count;
                return {};
            },
            batch);
        return outcomeOf(revision, shared) ==
               outcomeOf(counted ? plain.commit() : counted.error(), counted ? *counted : 0);
    }

    static Fill changing(const Node& root, const BulkChange& change) {
        return [=](Edit& edit) -> Result<Count> {
            const Result<MatchCount> count = changeMatches(root, change, &edit);
            PG_TRY(count);
            return count->present + 3 * count->absent;
        };
    }

    static Fill replacing(const Node& root, const char* text, const char* replacement) {
        return [=](Edit& edit) -> Result<Count> {
            const Result<Replacements> count =
                replaceAll(root, *Matcher::compile({text}), replacement, &edit);
            PG_TRY(count);
            return count->changed + 3 * count->skipped;
        };
    }

    static std::string element(QRandomGenerator& random) {
        constexpr std::array fields{"",           "i: 5",        "s: 'word'",       "a: 1",
                                    "b { i: 2 }", "r: [1, 200]", "m { s: 'wordy' }"};
        return std::string(fields.at(random.bounded(7))) + ' ' + (random.bounded(2) == 0 ? "u: 1" : "");
    }

    /// Its lists are interleaved, and its numbers come in runs of many lengths.
    static std::string lists(int from, int to) {
        QRandomGenerator random(from);
        std::string text;
        for (int i = from; i < to; ++i) {
            const std::string number = std::to_string(i);
            text += "rm { " + element(random) + " }" + (i % 3 == 0 ? " " : "\n") + "r: " + number +
                    " mi { key: " + number + " value: 5 }" + (i % 5 == 0 ? " # note\n" : "\n");
        }
        return text;
    }

    static std::string inPieces(bool isWrapped) {
        std::string wire;
        for (int from = 0, size = 1; from < longList; from += size, size = size * 7 % 501) {
            const std::string piece = lists(from, from + size);
            wire += bytesOfSample(sampleInWire(isWrapped ? "m { " + piece + " }" : piece));
        }
        return wire;
    }

    static std::string manyNodes(const std::string& last) {
        std::string text;
        for (int i = 0; i < longList; ++i)
            text += "node { name: 'n" + std::to_string(i) + "' device: 'old' input: 'n_old' }\n";
        return text + last;
    }

private Q_SLOTS:
    void givesWhatOneThreadGives_data() {
        QTest::addColumn<QString>("shape");
        for (const char* shape : {"binary", "text", "merged", "with a duplicate key"})
            QTest::newRow(shape) << shape;
    }
    void givesWhatOneThreadGives() {
        QFETCH(QString, shape);
        const std::string extra = shape.contains("key") ? bytesOfSample(sampleInWire(lists(7, 9))) : "";
        const Node root = shape == "text" ? sampleInText(lists(0, longList))
                                          : querySample(inPieces(shape == "merged") + extra, Syntax::Wire);
        const std::vector<BulkChange> changes{{"rm.i", "-1", true},
                                              {"rm.b.s", "x", true},
                                              {"rm.m", "u: 7"},
                                              {"rm.r[+]", "3", true},
                                              {"rm.r"},
                                              {"rm"},
                                              {"rm[u=1]"},
                                              {"r", "300"},
                                              {"r"},
                                              {"r[.>70 and .<4200]"},
                                              {"mi", "-1"},
                                              {"mi[key>5]"},
                                              {"rm.i", "no number"}};
        for (BulkChange change : changes) {
            change.path.insert(0, shape == "merged" ? "m." : "");
            QVERIFY2(agree(root, changing(root, change)), change.path.c_str());
        }
        QVERIFY(agree(root, changing(root, {"..m"})));
        QVERIFY(agree(root, changing(root, {"..u", "300"})));
        QVERIFY(agree(root, replacing(root, "word", "")));
        QVERIFY(agree(root, replacing(root, "5", "55")));
    }

    void putsTheChecksumsOfRecordsRight() {
        QRandomGenerator random(2);
        std::vector<std::string> kinds(40);
        std::ranges::generate(kinds, [&] { return bytesOfSample(sampleInWire(element(random))); });
        std::vector<std::string> records(longList);
        std::ranges::generate(records, [&] { return kinds[random.bounded(40)]; });
        const Node root = querySample(framed(Syntax::TfRecord, records), Syntax::TfRecord);
        QVERIFY(agree(root, changing(root, {"[*].m.i", "300", true})));
        QVERIFY(agree(root, changing(root, {"[u=1]"})));
    }

    void leavesWhatALensFollowsToOneThread() {
        const Node root = sampleInWire(manyNodes("node { name: 'old' }"), "tensorflow.GraphDef");
        QVERIFY(agree(root, replacing(root, "old", "new")));
        const Node late = sampleInWire("node { input: 'x' } " + manyNodes("node { name: 'x' device: 'old' }"),
                                       "tensorflow.GraphDef");
        QVERIFY(agree(late, [&](Edit& edit) -> Result<Count> {
            PG_TRY(changeMatches(late, {"node.device", "longer"}, &edit));
            return changing(late, {"node[-1].name", "y"})(edit);
        }));
    }

    void startsAgainWhenChangesMeetAPart_data() {
        QTest::addColumn<QString>("shape");
        for (const char* shape : {"binary", "text", "merged"})
            QTest::newRow(shape) << shape;
    }
    void startsAgainWhenChangesMeetAPart() {
        QFETCH(QString, shape);
        const auto piece = [](int count, const std::string& more) {
            std::string text = "b { ";
            for (int i = 0; i < count; ++i)
                text += i % 50 == 1 ? "rm {} " : "rm { i: 1 } ";
            return text + more + " }";
        };
        // The last batch of 128 is long enough to be a part, and holds whole pieces of the merged message.
        std::string merged;
        for (const std::string& text : {piece(4230, ""), piece(20, "u: 1"), piece(20, "u: 2"), piece(20, "")})
            merged += bytesOfSample(sampleInWire(text));
        const Node edited = shape == "merged" ? querySample(merged, Syntax::Wire)
                            : shape == "text" ? sampleInText(piece(4290, "u: 2"))
                                              : sampleInWire(piece(4290, "u: 2"));
        const Fill all = changing(edited, {"b.rm.i", "300", true});
        const std::vector<BulkChange> others{{"b.rm[-1].s", "x", true},
                                             {"b.rm[4200].m.i", "9", true},
                                             {"b.rm[1]"},
                                             {"b.rm[-1].i", "1"},
                                             {"b.rm[+]", "i: 2", true},
                                             {"b.s", "x", true},
                                             {"b.u"},
                                             {"a", "1", true},
                                             {"b.rm"}};
        for (const BulkChange& other : others) {
            const Fill one = changing(edited, other);
            for (const auto& order : {std::pair(all, one), std::pair(one, all)}) {
                const auto both = [&](Edit& edit) -> Result<Count> {
                    PG_TRY(order.first(edit));
                    return order.second(edit);
                };
                QVERIFY2(agree(edited, both, 1 << 20), other.path.c_str());
            }
        }
    }

    void theChangesToALongListAreMadeInParts() {
        const Node root = sampleInWire(lists(0, longList));
        std::atomic<int> inParts = 0;
        int attempts = 0;
        PG_VERIFY_OK(Edit::make(root, [&](Edit& edit) {
            ++attempts;
            BulkEditor<Node, Count> editor(&edit, [&](Edit* into, const Node& node, Count&) {
                inParts += into != &edit ? 1 : 0;
                return into->setFromText(node, "300");
            });
            return Path::parse("rm.i")->forEach(root, [&](const Node& node) { return editor.visit(node); },
                                                {.includeAbsent = true, .visitBatch = editor.batchVisit()});
        }));
        QCOMPARE(inParts.load(), longList);
        QCOMPARE(attempts, 1);
    }
};

PG_TEST_SUITE(BulkEditorTest)

} // namespace pg::test

#include "bulk_editor_test.moc"
