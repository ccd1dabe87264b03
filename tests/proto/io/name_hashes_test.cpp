#include "proto/io/name_hashes.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

#include <set>

namespace pg {

class NameHashesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithASetHoweverManyItExpects() {
        QRandomGenerator random(3);
        for (const Count expected : {0, 1, 7, 500, 5000}) {
            NameHashes hashes(expected);
            std::set<std::uint64_t> known;
            for (int i = 0; i < 5000; ++i) {
                const std::uint64_t hash = NameHashes::hash(std::to_string(random.bounded(4000)));
                QCOMPARE(hashes.contains(hash), known.contains(hash));
                QCOMPARE(hashes.insert(hash), known.insert(hash).second);
            }
        }
    }
};

PG_TEST_SUITE(NameHashesTest)

} // namespace pg

#include "name_hashes_test.moc"
