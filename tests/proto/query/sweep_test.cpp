#include "proto/document/convert/transcode.h"
#include "proto/query/sweep.h"
#include "proto/syntax/wire_writer.h"
#include "tests/support/editing.h"
#include "tests/support/suite.h"

namespace pg::test {

class SweepTest : public QObject {
    Q_OBJECT

    struct Wish {
        const char* path;
        const char* value; ///< Null removes.
    };

    static QString swept(const Node& root, std::span<const Wish> wishes, Offset largeList, int& stretches) {
        const auto fill = [&](Edit& edit, Sweep& sweep) -> Status {
            stretches = sweep.stretch().range.begin == 0 ? 1 : stretches + 1;
            Status status;
            for (const Wish& wish : wishes) {
                const auto change = [&](const Node& match) {
                    if (sweep.takes(match, !wish.value))
                        status = wish.value ? edit.setFromText(match, wish.value) : edit.remove(match);
                    return status.ok();
                };
                PG_TRY(Path::parse(wish.path)->forEach(root, change,
                                                       {wish.value != nullptr, false, sweep.stretch()}));
                PG_TRY(status);
            }
            return {};
        };
        const Result<Revision> revision = Sweep::edit(root, std::ssize(wishes), fill, largeList);
        return revision ? shown(revision->snapshot) : "error: " + revision.error().message;
    }

private Q_SLOTS:
    void givesWhatOnePathAfterTheOtherGives() {
        const std::vector<Wish> all = {{"rm[*].a", "1"},
                                       {"rm[*].b.i", "2"},
                                       {"rm[7].a", "3"},
                                       {"rm[i<0].r[*]", "3"},
                                       {"rm[i>0]", nullptr},
                                       {"rm[*].r[*]", "4"},
                                       {"rm[*].r[+]", "5"},
                                       {"rm[-1].m.s", "x"},
                                       {"rm[*].m.i", "6"},
                                       {"..u", nullptr},
                                       {"rm[*].m", "u: 7"},
                                       {"r[*]", "8"},
                                       {"r[200]", "9"},
                                       {"r[.>300]", nullptr},
                                       {"mi[*]", "1"},
                                       {"mi[90]", "2"},
                                       {"mi", "[{key: 90 value: 3}]"},
                                       {"rm[+].i", "4"},
                                       {"i", "5"},
                                       {"rm[*].rm[*].t", "true"},
                                       {"r", nullptr}};
        QRandomGenerator random(11);
        const pb::Descriptor& type = kindSchemas()->find("t.M")->descriptor();
        std::string wire;
        std::string numbers;
        for (int i = 0; i < 400; ++i)
            appendVarint(numbers, i);
        appendWireField(wire, 4, Form::Bytes, numbers);
        for (int i = 0; i < 30; ++i)
            appendWireField(wire, 15, Form::Bytes, randomMessage(type, random, 1)->SerializeAsString());
        for (char key = 1; key < 100; ++key)
            appendWireField(wire, 16, Form::Bytes, std::string{'\x08', key, '\x10', key});
        const std::array roots{rootOf(wire), rootOf(textForReading(rootOf(wire)), "t.M", Syntax::Text)};
        int inSeveralStretches = 0;
        for (int round = 0; round < 120; ++round) {
            std::vector<Wish> wishes(2 + round % 4);
            std::ranges::generate(wishes, [&] { return all[random.bounded(static_cast<int>(all.size()))]; });
            int stretches = 0;
            const QString expected = swept(roots[round % 2], wishes, 1 << 30, stretches);
            QCOMPARE(stretches, 1);
            QCOMPARE(swept(roots[round % 2], wishes, 100, stretches), expected);
            inSeveralStretches += stretches > 3 && !expected.startsWith("error") ? 1 : 0;
        }
        QVERIFY2(inSeveralStretches > 60, qPrintable(QString::number(inSeveralStretches)));
    }
};

PG_TEST_SUITE(SweepTest)

} // namespace pg::test

#include "sweep_test.moc"
