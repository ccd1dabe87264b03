#include "proto/document/lens/natural_text.h"
#include "tests/support/lensed.h"

namespace pg {

class WellKnownLensTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { test::addSyntaxRows(); }

    void timesReadAndEditAsInJson() {
        test::Lensed time("google.protobuf.Timestamp", "seconds: 1700000000 nanos: 250000000",
                          test::testedSyntax());
        QCOMPARE(time.read("."), "2023-11-14T22:13:20.250Z");
        PG_VERIFY_OK(time.set(".", "2024-05-17T11:30:00+02:00"));
        QCOMPARE(time.read("seconds"), "1715938200");
        PG_VERIFY_CONTAINS(test::refusalOf(time.set(".", "yesterday")), "Write a time such as");
        PG_VERIFY_OK(time.set(".", "seconds: 5 nanos: -1"));
        QCOMPARE(time.read("."), "seconds: 5, nanos: -1");

        test::Lensed length("google.protobuf.Duration", "", test::testedSyntax());
        PG_VERIFY_OK(length.set(".", "-1.5s"));
        QCOMPARE(length.read("nanos"), "-500000000");
        QCOMPARE(length.read("."), "-1.500s");
    }

    void wrappersStandForTheirValue() {
        test::Lensed number("google.protobuf.Int64Value", "value: 7", test::testedSyntax());
        PG_VERIFY_OK(number.set(".", "9007199254740993"));
        QCOMPARE(number.read("."), "9007199254740993");
        QCOMPARE(naturalTextOf(number.root()), std::optional<std::string>("9007199254740993"));
    }

    void aStructIsJsonAndKeepsWhatWasNotChanged() {
        test::Lensed object("google.protobuf.Struct",
                            "fields { key: 'z' value { number_value: 1.5 } }\n"
                            "fields { key: 'a' value { list_value { values { null_value: NULL_VALUE } values "
                            "{ string_value: 'x\\t' } } } }\n",
                            test::testedSyntax());
        const std::string before = object.bytes();
        QCOMPARE(object.read("."), R"({"z": 1.5, "a": [null, "x\t"]})");
        PG_VERIFY_OK(object.set(".", naturalTextOf(object.root()).value_or("")));
        QCOMPARE(object.bytes(), before);
        PG_VERIFY_OK(object.set(".", R"({"a": [true], "z": {"n": [], "o": {}}, "b": 2})"));
        QCOMPARE(object.read("."), R"({"z": {"n": [], "o": {}}, "a": [true], "b": 2})");
        PG_VERIFY_CONTAINS(test::refusalOf(object.set(".", "[1]")), "takes a JSON object");
    }
};

PG_TEST_SUITE(WellKnownLensTest)

} // namespace pg

#include "well_known_lens_test.moc"
