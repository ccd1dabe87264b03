#include "proto/query/diff/align.h"
#include "proto/query/diff/ignored_paths.h"
#include "proto/query/diff/report.h"
#include "tests/proto/query/query_samples.h"
#include "tests/proto/query/wordy_messages.h"
#include "tests/support/oracle.h"

#include <google/protobuf/message.h>
#include <google/protobuf/util/message_differencer.h>

namespace pg::test {

class DiffTest : public QObject {
    Q_OBJECT

    static QString lines(const Node& left, const Node& right, const DiffOptions& options = {}) {
        QStringList all;
        const auto keep = [&](const DifferenceLine& line) {
            all << QString::fromStdString(line.text());
            return true;
        };
        const Status status = diffFiles({left}, {right}, keep, options);
        return status ? all.join('\n') : status.error().message;
    }

    static Node withAllReverted(const Node& left, const Node& right) {
        return editedSample(right, [&](Edit& edit) -> Status {
            Status status;
            PG_TRY(
                diff(left, right,
                     [&](const Difference& difference) { return (status = revert(edit, difference)).ok(); },
                     {.isForPatching = true}));
            return status;
        });
    }

    static Node eitherSyntax(const pb::Message& message, bool isText) {
        return isText ? sampleInText(plainText(message))
                      : querySample(message.SerializeAsString(), Syntax::Wire);
    }

    static std::string graphOf(int count, const std::function<std::string(int)>& fields) {
        std::string text;
        for (int i = 0; i < count; ++i)
            text += fields(i).empty() ? "" : "node { " + fields(i) + " }\n";
        return text;
    }

    static Count longestCommon(Hashes left, Hashes right) {
        std::vector<Count> row(right.size() + 1);
        for (const std::uint64_t value : left) {
            const std::vector<Count> above = row;
            for (std::size_t j = 1; j <= right.size(); ++j)
                row[j] = value == right[j - 1] ? above[j - 1] + 1 : std::max(above[j], row[j - 1]);
        }
        return row.back();
    }

private Q_SLOTS:
    void agreesWithMessageDifferencerAndReverts() {
        int equalPairs = 0;
        for (int seed = 0; seed < 300; ++seed) {
            WordyMessages random(seed);
            const std::unique_ptr<pb::Message> before = random.message(seed % 10 == 0 ? 30 : 3);
            const std::unique_ptr<pb::Message> after(before->New());
            after->CopyFrom(*before);
            for (int i = 0; i < 1 + seed % 3 * 2; ++i)
                random.mutate(*after);
            const Node left = eitherSyntax(*before, seed % 4 >= 2);
            const Node right = eitherSyntax(*after, seed % 2 == 1);
            const bool isEqual = pb::util::MessageDifferencer::Equals(*before, *after);
            equalPairs += isEqual ? 1 : 0;
            const QByteArray context =
                "seed " + QByteArray::number(seed) + '\n' + lines(left, right).toUtf8();
            QVERIFY2(lines(left, right).isEmpty() == isEqual, context);

            const MessagePtr reverted = parseMessage(
                *before->GetDescriptor(), bytesOfSample(withAllReverted(left, right)), right.syntax());
            QVERIFY2(reverted && pb::util::MessageDifferencer::Equals(*reverted, *before), context);
        }
        QVERIFY(equalPairs > 10 && equalPairs < 200);
    }

    void revertsMovesAmongOtherChanges() {
        const std::string stay = "node { name: 'b' } node { name: 'c' } ";
        const Node right = sampleInWire("node { name: 'a' } " + stay, "tensorflow.GraphDef");
        for (const char* last : {"node { name: 'a' op: 'X' }", "node { name: 'n' } node { name: 'a' }"}) {
            const Node left = sampleInWire(stay + last, "tensorflow.GraphDef");
            QCOMPARE(bytesOfSample(withAllReverted(left, right)), bytesOfSample(left));
        }
    }

    void alignmentIsShortest() {
        QRandomGenerator random(1);
        for (int round = 0; round < 500; ++round) {
            std::array sides{std::vector<std::uint64_t>(random.bounded(14)),
                             std::vector<std::uint64_t>(random.bounded(14))};
            for (std::vector<std::uint64_t>& side : sides)
                std::ranges::generate(side, [&] { return random.bounded(4); });
            auto& [left, right] = sides;
            const Count expected = longestCommon(left, right);
            const std::vector<Gap> gaps = align(left, right, {{0, std::ssize(left)}, {0, std::ssize(right)}});
            for (auto gap = gaps.rbegin(); gap != gaps.rend(); ++gap) {
                left.erase(left.begin() + gap->left.begin, left.begin() + gap->left.end);
                right.erase(right.begin() + gap->right.begin, right.begin() + gap->right.end);
            }
            QCOMPARE(left, right);
            QCOMPARE(std::ssize(left), expected);
        }
    }

    void alignsALongListWithThousandsOfInsertions() {
        std::vector<std::uint64_t> left(600'000);
        std::iota(left.begin(), left.end(), 1);
        std::vector<std::uint64_t> right;
        for (const std::uint64_t value : left) {
            if (value % 100 == 0)
                right.push_back(0);
            right.push_back(value);
        }
        const std::vector<Gap> gaps = alignValues(left, right);
        QCOMPARE(gaps.size(), 6000U);
        QVERIFY(std::ranges::all_of(
            gaps, [](const Gap& gap) { return gap.left.empty() && gap.right.size() == 1; }));
    }

    void says_data() {
        QTest::addColumn<QString>("left");
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("expected");
        QTest::newRow("explicit zero") << "i: 0 s: ''" << "" << "";
        QTest::newRow("presence") << "z: 0 i: 3" << "m {}" << "- z: 0\n~ i: 3 -> 0\n+ m: {}";
        QTest::newRow("minus zero") << "loose: 0" << "loose: -0" << "~ loose[0]: 0 -> -0";
        QTest::newRow("one insertion") << "r: [1, 2, 3, 4]" << "r: [1, 9, 2, 3, 4]" << "+ r[1]: 9";
        QTest::newRow("in place") << "r: [0, 1, 0, 1]" << "r: [1, 1, 0, 0]"
                                  << "~ r[0]: 0 -> 1\n~ r[3]: 1 -> 0";
        QTest::newRow("keys") << "mi { key: 1 value: 1 } mi { key: 2 }"
                              << "mi { key: 2 value: 7 } mi { key: 2 } mi { key: 3 value: 1 }"
                              << "- mi[1]: 1\n+ mi[3]: 1";
        QTest::newRow("likest") << "rm { i: 1 s: 'a' u: 1 }" << "rm { i: 5 } rm { i: 1 s: 'a' u: 2 }"
                                << "+ rm[0]: i: 5\n~ rm[1].u: 1 -> 2";
        QTest::newRow("any") << "any { [x/t.M] { i: 1 } }" << "any { [x/t.M] { i: 2 } }"
                             << "~ any.value.i: 1 -> 2";
    }

    void says() {
        QFETCH(QString, left);
        QFETCH(QString, right);
        QFETCH(QString, expected);
        QCOMPARE(lines(sampleInText(left.toStdString()), sampleInWire(right.toStdString())), expected);
        QCOMPARE(lines(sampleInText(left.toStdString()), sampleInText(right.toStdString())), expected);
    }

    void comparesUnknownFieldsDamageAndNans() {
        const auto raw = [](const char* hex, const char* type = "") {
            return querySample(fromHex(hex), Syntax::Wire, type);
        };
        QCOMPARE(lines(raw("08 01 12 04 08 01 10 02"), raw("08 01 08 02 12 04 08 01 10 03")),
                 "+ 1[1]: 2\n~ 2.2: 2 -> 3");
        QVERIFY(lines(raw("08 01"), raw("08 01 0a")).startsWith('+'));
        QVERIFY(!lines(raw("45 01 00 c0 7f", "t.M"), raw("45 00 00 c0 7f", "t.M")).isEmpty());
        QCOMPARE(lines(raw("45 01 00 c0 7f", "t.M"), sampleInText("f: nan")), "");
    }

    void matchesByNameInLongLists() {
        const auto node = [](int i) { return "name: 'n" + std::to_string(i) + "' op: 'A' device: 'd'"; };
        const Node before = sampleInWire(graphOf(3000, node), "tensorflow.GraphDef");
        const std::string after = graphOf(3001, [&](int i) {
            return i == 5 || i == 7 ? ""
                   : i == 2000      ? "name: 'x' op: 'A' device: 'd'"
                   : i == 3000      ? node(7) + " input: 'x'"
                                    : node(i);
        });
        for (const Node& right :
             {sampleInWire(after, "tensorflow.GraphDef"), sampleInText(after, "tensorflow.GraphDef")}) {
            const QStringList found = lines(before, right).split('\n');
            QVERIFY(found.first().startsWith("- node[5] (n5)"));
            QCOMPARE(found.mid(1),
                     QStringList({"> node[2998] (n7): moved from [7]", "+ node[2998].input[0] (n7): \"x\"",
                                  "~ node[1998].name (x): \"n2000\" -> \"x\""}));
            QCOMPARE(lines(before, right, {{"node[5]", "..input"}, true}), found.last());
        }
    }

    void findsTheFewChangesInALongPackedRun() {
        std::string text = "r: [0";
        for (int i = 1; i < 20000; ++i)
            text += ", " + std::to_string(i);
        const Node before = sampleInWire(text + ']');
        const Node after = editedSample(before, [&](Edit& edit) {
            const Status removed = edit.remove(before.child("r").at(9000));
            return removed ? edit.setFromText(before.child("r").at(11000), "11001") : removed;
        });
        std::string paths;
        const auto note = [&](const Difference& difference) {
            paths += difference.left ? difference.left.path() : "+";
            return true;
        };
        PG_VERIFY_OK(diff(before, after, note));
        QCOMPARE(paths, "r[9000]r[11000]");
    }

    void anEntryIsNotTheSameOnceALaterOneOverridesIt() {
        std::string text;
        for (int i = 0; i < 10000; ++i)
            text += "mi { key: " + std::to_string(i) + " value: 1 }\n";
        const Node before = sampleInWire(text);
        const std::string later = bytesOfSample(sampleInWire("mi { key: 5 value: 2 }"));
        QCOMPARE(lines(before, querySample(bytesOfSample(before) + later, Syntax::Wire)), "~ mi[5]: 1 -> 2");
    }

    void findsEachChangeInALongList() {
        QRandomGenerator random(11);
        const std::string text = graphOf(9000, [](int i) { return "name: 'n" + std::to_string(i) + '\''; });
        for (const Node& before :
             {sampleInWire(text, "tensorflow.GraphDef"), sampleInText(text, "tensorflow.GraphDef")}) {
            for (const int index : {0, 4095, 4096, 4903, 4904, 8999, random.bounded(9000)}) {
                const Node after = editedSample(before, [&](Edit& edit) {
                    return edit.setFromText(before.child("node").at(index).child("op"), "A");
                });
                QCOMPARE(lines(before, after),
                         QStringLiteral(R"(~ node[%1].op (n%1): "" -> "A")").arg(index));
            }
        }
    }

    void survivesAShuffle() {
        const auto node = [](int i) { return "name: 'n" + std::to_string(i) + '\''; };
        const Node before = sampleInWire(graphOf(3000, node), "tensorflow.GraphDef");
        const Node after =
            sampleInWire(graphOf(3000, [&](int i) { return node(i * 7 % 3000); }), "tensorflow.GraphDef");
        QCOMPARE(lines(before, after, {.ignoresOrder = true}), "");
        QVERIFY(bytesOfSample(withAllReverted(before, after)) == bytesOfSample(before));
    }

    void generalizesIndexesButNotKeys() {
        QCOMPARE(withAnyIndex("[3].a[\"\\\"[1]\"].b[20].c"), "[*].a[\"\\\"[1]\"].b[*].c");
    }
};

PG_TEST_SUITE(DiffTest)

} // namespace pg::test

#include "diff_test.moc"
