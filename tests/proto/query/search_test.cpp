#include "proto/query/search/search.h"
#include "proto/schema/literal.h"
#include "tests/proto/query/query_samples.h"
#include "tests/proto/query/wordy_messages.h"

#include <QRegularExpression>

#include <google/protobuf/message.h>

#include <set>

namespace pg::test {

/// The paths that a pattern should find, by libprotobuf's reflection and Qt's regular expressions.
class PlainWalk {
public:
    explicit PlainWalk(const SearchPattern& pattern)
        : m_expression(pattern.isRegex ? pattern.text.c_str()
                                       : QRegularExpression::escape(QString(pattern.text.c_str())),
                       pattern.isCaseSensitive ? QRegularExpression::NoPatternOption
                                               : QRegularExpression::CaseInsensitiveOption) {}

    std::set<std::string> paths;

    void walk(const pb::Message& message, const std::string& prefix = {}) {
        std::vector<const pb::FieldDescriptor*> fields;
        message.GetReflection()->ListFields(message, &fields);
        for (const pb::FieldDescriptor* field : fields) {
            const std::string path = prefix + std::string(field->name());
            test(std::string(field->name()), path);
            if (!field->is_repeated())
                walkValue(message, *field, -1, path);
            for (int i = 0; field->is_repeated() && i < message.GetReflection()->FieldSize(message, field);
                 ++i)
                walkElement(message, *field, i, path);
        }
    }

private:
    void test(const std::string& text, const std::string& path) {
        if (m_expression.match(QString::fromStdString(text)).hasMatch())
            paths.insert(path);
    }

    void walkElement(const pb::Message& message, const pb::FieldDescriptor& field, int index,
                     const std::string& path) {
        if (!field.is_map())
            return walkValue(message, field, index, path + '[' + std::to_string(index) + ']');
        const pb::Message& entry = message.GetReflection()->GetRepeatedMessage(message, &field, index);
        const pb::FieldDescriptor& keyField = *field.message_type()->map_key();
        const std::string key = plainValue(entry, keyField, -1);
        const bool isQuoted = keyField.type() == pb::FieldDescriptor::TYPE_STRING;
        const std::string inner =
            path + '[' +
            (isQuoted ? formatLiteral(FieldType::plain(ValueType::String), Value::ofString(key)) : key) + ']';
        test(key, inner);
        walkValue(entry, *field.message_type()->map_value(), -1, inner);
    }

    void walkValue(const pb::Message& message, const pb::FieldDescriptor& field, int index,
                   const std::string& path) {
        const pb::Reflection& reflection = *message.GetReflection();
        if (field.message_type())
            walk(index < 0 ? reflection.GetMessage(message, &field)
                           : reflection.GetRepeatedMessage(message, &field, index),
                 path + '.');
        else
            test(plainValue(message, field, index), path);
    }

    QRegularExpression m_expression;
};

class SearchTest : public QObject {
    Q_OBJECT

    static std::vector<std::string> found(const Node& scope, const SearchPattern& pattern) {
        std::vector<std::string> paths;
        const auto keep = [&](const Hit& hit) {
            paths.push_back(hit.node.path() + (isUnreachable(hit.node) ? "!" : ""));
            return true;
        };
        return search(scope, *Matcher::compile(pattern), keep) ? paths : std::vector<std::string>{"(failed)"};
    }

    static QString foundText(const Node& scope, const std::string& text) {
        QStringList paths;
        for (const std::string& path : found(scope, {text}))
            paths << path.c_str();
        return paths.join(' ');
    }

    static Node replaced(const Node& root, const SearchPattern& pattern, const std::string& replacement,
                         Replacements& tally) {
        return editedSample(root, [&](Edit& edit) -> Status {
            const Result<Replacements> done =
                replaceAll(root, *Matcher::compile(pattern), replacement, &edit);
            PG_TRY(done);
            tally = *done;
            return {};
        });
    }

private Q_SLOTS:
    void agreesWithAPlainWalk() {
        const std::vector<SearchPattern> patterns{{"conv"},
                                                  {"Conv", true},
                                                  {"v/k"},
                                                  {"ÉTÉ"},
                                                  {"\"q"},
                                                  {"1"},
                                                  {"-2"},
                                                  {".5"},
                                                  {"one"},
                                                  {"rm"},
                                                  {"true"},
                                                  {"^k.*l$", false, true},
                                                  {"conv|bias", true, true},
                                                  {"(conv|été).(kernel|d)", false, true},
                                                  {"^\\d\\d$", false, true},
                                                  {"^$", false, true}};
        for (int seed = 0; seed < 10; ++seed) {
            WordyMessages random(seed);
            const std::unique_ptr<pb::Message> message = random.message(seed % 5 == 0 ? 60 : 3);
            const std::array roots{querySample(message->SerializeAsString(), Syntax::Wire),
                                   sampleInText(plainText(*message))};
            for (const SearchPattern& pattern : patterns) {
                PlainWalk expected(pattern);
                expected.walk(*message);
                for (const Node& root : roots) {
                    const std::vector<std::string> paths = found(root, pattern);
                    QVERIFY2(std::ranges::is_permutation(paths, expected.paths),
                             qPrintable(QString("seed %1, %2").arg(seed).arg(pattern.text.c_str())));
                }
            }
        }
    }

    void findsWhatTextSpellsOtherwise() {
        const Node root =
            sampleInText("rs: ['\\x6eeedle', \"nee\" # split\n 'dle', 'no'] i: 0x2a e: 1 # needle");
        QCOMPARE(foundText(root, "needle"), "rs[0] rs[1]");
        QCOMPARE(foundText(root, "42"), "i");
        QCOMPARE(foundText(root, "ONE"), "e");
    }

    void looksInsideAnyAndWithoutASchema() {
        const std::string any = "any { [type.googleapis.com/u.N] { c: Y s: 'needle' a: 987 } }";
        for (const Node& root : {sampleInText(any), sampleInWire(any)}) {
            QCOMPARE(foundText(root, "needle"), "any.value.s");
            QCOMPARE(foundText(root, "987"), "any.value.a");
        }
        QCOMPARE(foundText(querySample(fromHex("0a 06 12 02 68 69 18 2a"), Syntax::Wire, ""), "42"), "1.3");
        QCOMPARE(foundText(sampleInText("outer { batch_size: 24 }", ""), "batch"), "outer.batch_size");
    }

    void looksInsideAnAnyThatNoTypeForetold() {
        const Node root = sampleInText("[type.googleapis.com/u.N] { c: Y }", "");
        QVERIFY(foundText(root, "c").contains(".c"));
        QVERIFY(foundText(root, "Y").contains(".c"));
    }

    void findsWhatIsMalformedInText() {
        QCOMPARE(foundText(sampleInText("i: 1 s: \"needle"), "needle"), "s");
        QCOMPARE(foundText(sampleInText("i: 1 s: needle"), "needle"), "s");
        QCOMPARE(found(sampleInText("mp { key: needle value {} }"), {"needle"}).size(), 1U);
        QCOMPARE(found(sampleInText("mi { key: needle value: 1 }"), {"needle"}).size(), 1U);
    }

    void marksWhatAParserWouldIgnore() {
        QCOMPARE(foundText(querySample(fromHex("12 02 78 78 12 02 78 78"), Syntax::Wire), "xx"), "s! s");
    }

    void findsHitsInLongListsAndAcrossEdits() {
        std::string text;
        for (int i = 0; i < 10000; ++i)
            text += "rs: 'row" + std::to_string(i) + "x'\n";
        const Node root = sampleInWire(text + "y: 'nee___'");
        QCOMPARE(foundText(root, "w9999x"), "rs[9999]");
        QCOMPARE(found(root, {"7x"}).size(), 1000);
        QCOMPARE(
            foundText(editedSample(
                          root, [&](Edit& edit) { return edit.overwrite(root.child("y"), {3, 6}, "dle"); }),
                      "needle"),
            "y");

        Progress cancelled;
        cancelled.cancel();
        QVERIFY(!search(root, *Matcher::compile({"row"}), [](const Hit&) { return true; }, cancelled));
    }

    void findsALiteralAtEveryOffset() {
        for (std::size_t at = 0; at < 600; ++at) {
            const std::string text = std::string(at, 'n') + "NeeD[e" + std::string(600 - at, '{');
            QCOMPARE(LiteralFinder("need[E", true).findIn(text), at);
            QCOMPARE(LiteralFinder("need{e", true).findIn(text), std::string::npos);
        }
    }

    void replacesInValuesAndKeysButNotInBinaryData() {
        Replacements tally;
        const Node root = sampleInText(R"(s: "a1 A1" y: "a1\000" mp { key: "a1" value { s: "a1" } } # a1)");
        QCOMPARE(bytesOfSample(replaced(root, {"a(\\d)", false, true}, "\\1b", tally)),
                 R"(s: "1b 1b" y: "a1\000" mp { key: "1b" value { s: "1b" } } # a1)");
        QCOMPARE(tally.changed, 3);
        QCOMPARE(tally.skipped, 1);
        QCOMPARE(bytesOfSample(replaced(sampleInText("i: 12 e: ONE"), {"one"}, "MINUS", tally)),
                 "i: 12 e: MINUS");

        const Result<Replacements> misfit =
            replaceAll(sampleInText("i: 12"), *Matcher::compile({"2"}), "x", nullptr);
        QVERIFY(!misfit && misfit.error().where.path == "i");
    }
};

PG_TEST_SUITE(SearchTest)

} // namespace pg::test

#include "search_test.moc"
