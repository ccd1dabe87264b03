#include "proto/document/lens/json_text.h"
#include "tests/support/lensed.h"

namespace pg {

class JsonTextTest : public QObject {
    Q_OBJECT

    static QString differences(const std::string& before, const std::string& after) {
        QStringList lines;
        for (const Finding& finding : JsonText::parse(before)->differencesTo(*JsonText::parse(after)))
            lines << finding.where + ": " + finding.before + " > " + finding.after;
        return lines.join('|');
    }

private Q_SLOTS:
    void formatsWithoutTouchingTokens() {
        const Result<JsonText> json =
            JsonText::parse(R"({"z":9007199254740993,"a":[1.0,NaN],"m":[{}],"s":"\u00e9"})");
        PG_VERIFY_OK(json);
        QCOMPARE(json->formatted(),
                 "{\n  \"z\": 9007199254740993,\n  \"a\": [1.0, NaN],\n  \"m\": [\n    {}\n  ],\n"
                 "  \"s\": \"\\u00e9\"\n}");
        QCOMPARE(JsonText::parse(json->formatted())->laidOutLike(*json), json->text());
    }

    void putsEditsInTheOriginalLayout() {
        const JsonText spaced = *JsonText::parse(R"({"a": 1, "b": [2,   3]})");
        QCOMPARE(JsonText::parse("{\n\"a\":5,\"b\":[2,3]}")->laidOutLike(spaced),
                 R"({"a": 5, "b": [2,   3]})");
        QCOMPARE(JsonText::parse("{\"a\":1,\n\"n\":{\"x\":0},\"b\":[2,3]}")->laidOutLike(spaced),
                 R"({"a": 1, "n": {"x": 0}, "b": [2,   3]})");
        QCOMPARE(JsonText::parse("{\"a\": 1, \"b\": 2}")->laidOutLike(*JsonText::parse("{\"a\":1}")),
                 R"({"a":1,"b":2})");
    }

    void saysWhereItIsMalformed() {
        const Result<JsonText> json = JsonText::parse("{\n  \"a\": 01\n}");
        QVERIFY(!json);
        QCOMPARE(json.error().where.line, 2);
        QCOMPARE(json.error().where.column, 8);
        for (const char* text :
             {"", "{", "[1,]", "{\"a\"}", "\"\\", "\"\\u12\"", "[] x", "{'a': 1}", "\"\xff\""})
            QVERIFY2(!JsonText::parse(text), text);
        QVERIFY(!JsonText::parse(std::string(100000, '[')));
    }

    void comparesByMeaning() {
        QCOMPARE(differences(R"({"a": 1.0, "b": "é"})", R"({"b":"\u00e9","a":1})"), "");
        QCOMPARE(differences(R"({"c": {"units": 3, "x y": 1}})", R"({"c": {"units": 4, "new": [1,2]}})"),
                 R"(.c.new:  > [1, 2]|.c.units: 3 > 4|.c["x y"]: 1 > )");
        QCOMPARE(differences("[1, 2, 3]", "[1, 9, 2, 3]"), "[1]:  > 9");
        QCOMPARE(differences("[9007199254740993]", "[9007199254740992]"),
                 "[0]: 9007199254740993 > 9007199254740992");
    }
};

PG_TEST_SUITE(JsonTextTest)

} // namespace pg

#include "json_text_test.moc"
