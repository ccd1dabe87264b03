#include "proto/document/lens/element_type.h"
#include "tests/support/lensed.h"

#include <cmath>

namespace pg {

class ElementTypeTest : public QObject {
    Q_OBJECT

    static QString parsed(std::string_view type, std::string_view text) {
        const Result<std::string> element = ElementType::named(type)->parse(text);
        return element ? test::toHex(*element) : QStringLiteral("refused");
    }

private Q_SLOTS:
    void everySmallCodeReadsBackFromItsText() {
        for (const ElementType& type : ElementType::all()) {
            for (std::uint64_t code = 0; !type.isString() && type.bits <= 16 && code < (1U << type.bits);
                 code += type.bits > 8 ? 13 : 1) {
                const std::string element = type.fromBits(code);
                if (std::isnan(type.approximate(element)) || (type.name == "bool" && code > 1))
                    continue;
                const Result<std::string> again = type.parse(type.format(element));
                PG_VERIFY_OK(again);
                QCOMPARE(*again, element);
            }
        }
    }

    void roundsToTheNearestWithTiesToEven() {
        QCOMPARE(parsed("float16", "1"), "00 3c");
        QCOMPARE(parsed("float16", "2049"), "00 68");
        QCOMPARE(parsed("float16", "2051"), "02 68");
        QCOMPARE(parsed("float16", "65519"), "ff 7b");
        QCOMPARE(parsed("float16", "-inf"), "00 fc");
        QCOMPARE(parsed("bfloat16", "1"), "80 3f");
        QCOMPARE(parsed("float8_e4m3fn", "448"), "7e");
        QCOMPARE(parsed("float8_e4m3fn", "nan"), "7f");
        QCOMPARE(parsed("float8_e5m2fnuz", "-0"), "00");
        QCOMPARE(parsed("float4_e2m1fn", "-6"), "0f");
        QCOMPARE(parsed("float8_e8m0fnu", "1"), "7f");
        QCOMPARE(parsed("complex64", "(1e+0-2j)"), "00 00 80 3f 00 00 00 c0");
    }

    void refusesWhatATypeCannotHold() {
        for (const auto& [type, text] :
             std::initializer_list<std::pair<const char*, const char*>>{{"float16", "65520"},
                                                                        {"float8_e4m3fn", "inf"},
                                                                        {"float4_e2m1fn", "nan"},
                                                                        {"int8", "128"},
                                                                        {"uint4", "16"},
                                                                        {"int4", "-9"},
                                                                        {"uint64", "-1"},
                                                                        {"int32", "1.5"},
                                                                        {"complex64", "j"}})
            QCOMPARE(parsed(type, text), "refused");
    }
};

PG_TEST_SUITE(ElementTypeTest)

} // namespace pg

#include "element_type_test.moc"
