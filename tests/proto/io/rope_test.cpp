#include "proto/io/rope.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace pg {

class RopeTest : public QObject {
    Q_OBJECT

    static std::vector<Splice> randomSplices(QRandomGenerator& random, const Rope& rope) {
        std::vector<Splice> splices;
        const int gap = 1 + random.bounded(4000);
        for (Offset at = random.bounded(gap); at <= rope.size(); at += random.bounded(gap + 1)) {
            const Offset end =
                std::min<Offset>(rope.size(), at + random.bounded(random.bounded(50) ? 6 : 300));
            const std::string text(random.bounded(12U), static_cast<char>('a' + random.bounded(26)));
            splices.push_back({{at, end},
                               text,
                               random.bounded(9) ? Rope() : rope.slice({at / 2, at / 2 + (end - at) / 2})});
            at = end;
        }
        return splices;
    }

private Q_SLOTS:
    void splicesAsAStringDoes() {
        QRandomGenerator random(1);
        std::string expected(5000, '.');
        Rope rope(expected);
        for (int round = 0; round < 300; ++round) {
            const std::vector<Splice> splices = randomSplices(random, rope);
            const std::string before = expected;
            for (auto splice = splices.rbegin(); splice != splices.rend(); ++splice)
                expected.replace(splice->range.begin, splice->range.size(),
                                 splice->text + splice->shared.toString());
            const Rope next = rope.spliced(splices);
            QCOMPARE(next.toString(), expected);
            QCOMPARE(rope.toString(), before);
            QCOMPARE(next.span().hasSameBytes(rope.span()), before == expected);
            rope = next;
        }
    }

    void joinsAThousandCloseSplicesIntoFewPieces() {
        std::vector<Splice> splices;
        std::string expected;
        for (Offset at = 0; at < 10000; at += 10) {
            splices.push_back({{at, at + 1}, "ab", at == 5000 ? Rope(std::string("shared")) : Rope()});
            expected += (at == 5000 ? "abshared" : "ab") + std::string(9, '.');
        }
        const Rope rope = Rope(std::string(10000, '.')).spliced(splices);
        QCOMPARE(rope.toString(), expected);
        int pieces = 0;
        rope.span().forEachStretch([&](std::string_view) { ++pieces; });
        QCOMPARE(pieces, 5);
    }

    void growsFromNothingAndShrinksToNothing() {
        const Rope grown = Rope().spliced(std::vector<Splice>{{{0, 0}, "ab", Rope(std::string("cd"))}});
        QCOMPARE(grown.toString(), "abcd");
        QVERIFY(grown.spliced(std::vector<Splice>{{{0, 4}}}).empty());
    }
};

PG_TEST_SUITE(RopeTest)

} // namespace pg

#include "rope_test.moc"
