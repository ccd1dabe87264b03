#include "proto/document/lens/compare.h"
#include "proto/document/lens/tensor_statistics.h"
#include "tests/support/lensed.h"

#include <cmath>

namespace pg {

class TensorStatisticsTest : public QObject {
    Q_OBJECT

    static Node vector(const std::string& dtype, Count size, const std::string& values) {
        return test::Lensed("tensorflow.TensorProto", "dtype: " + dtype + " tensor_shape { dim { size: " +
                                                          std::to_string(size) + " } } " + values)
            .root();
    }

    static TensorStatistics measure(const Node& node) { return *statisticsOf(**openTensor(node, {})); }

    static QString compared(const Node& before, const Node& after) {
        const std::optional<Comparison> comparison = compareByMeaning(before, after);
        return comparison ? comparison->findings.at(0).note : QStringLiteral("left to the fields");
    }

private Q_SLOTS:
    void leavesOutWhatIsNotFinite() {
        const TensorStatistics all =
            measure(vector("DT_FLOAT", 7, "float_val: [nan, 0, -2, inf, 6, -0, -inf]"));
        QCOMPARE(std::tuple(all.finite, all.nans, all.infinities, all.zeros), std::tuple(4, 1, 2, 2));
        QCOMPARE(std::tuple(all.minimum, all.maximum, all.mean), std::tuple(-2.0, 6.0, 1.0));
        QCOMPARE(all.deviation, 3.0);
        QCOMPARE(all.histogram.size(), 64);
        QCOMPARE(std::tuple(all.histogram[0].count, all.histogram[16].count, all.histogram[63].count),
                 std::tuple(1.0, 2.0, 1.0));
    }

    void weighsARepeatedTailWithoutReadingIt() {
        const TensorStatistics all = measure(vector("DT_INT32", 1000000000000, "int_val: [5, 0]"));
        QCOMPARE(all.zeros, 999999999999);
        QCOMPARE(all.mean, 5e-12);
        QCOMPARE(all.histogram.size(), 6);
    }

    void findsTheExtremesOfLongIntegersAndHugeFloats() {
        const TensorStatistics all = measure(
            vector("DT_INT64", 3, "int64_val: [9007199254740992, 9007199254740993, 9007199254740992]"));
        QCOMPARE(all.maximumAt, 1);
        QCOMPARE(measure(vector("DT_DOUBLE", 2, "double_val: [1.7e308, -1.7e308]")).deviation, 1.7e308);
    }

    void summarisesADifference() {
        const Node before = vector("DT_FLOAT", 4, "float_val: [1, 2]");
        QCOMPARE(compared(before, vector("DT_FLOAT", 4, "float_val: [1, 2.5, 2, 3.5]")),
                 "2 of 4 values differ, by at most 1.5 and on average 1");
        QCOMPARE(compared(before, vector("DT_DOUBLE", 4, "double_val: [1, 2]")), "0 of 4 values differ");
        QCOMPARE(compared(before, vector("DT_FLOAT", 5, "")), "the shapes differ");
        QCOMPARE(compared(before, vector("DT_FLOAT", 4, "float_val: [1, 2, 2, 2]")), "left to the fields");
    }
};

PG_TEST_SUITE(TensorStatisticsTest)

} // namespace pg

#include "tensor_statistics_test.moc"
