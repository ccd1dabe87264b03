#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "ui/editors/notation.h"
#include "ui/editors/value_editor.h"

#include <QPlainTextEdit>
#include <QRandomGenerator>

namespace pg {

class ValueEditorTest : public QObject {
    Q_OBJECT

    /// The editor for field 1 of one of protobuf's wrapper types, or of no type.
    static std::unique_ptr<ValueEditor> editorOf(const QByteArray& wrapper, const char* hex = "") {
        const SchemaSetPtr schemas = SchemaSet::builtin();
        const MessageType* type = schemas->find("google.protobuf." + wrapper.toStdString());
        const Node root = Node::root(Snapshot(Rope(test::fromHex(hex))),
                                     std::make_shared<Interpretation>(Interpretation{schemas, type}));
        return std::unique_ptr<ValueEditor>(ValueEditor::create(root.child("1"), nullptr));
    }

    static Result<Value> typeOver(ValueEditor& editor, const QString& text) {
        editor.selectAll();
        QTest::keyClicks(&editor, text);
        return editor.value();
    }

private Q_SLOTS:
    void takesNumbersExactly_data() {
        QTest::addColumn<QByteArray>("wrapper");
        QTest::addColumn<QString>("text");
        QTest::addColumn<quint64>("bits");
        const auto row = [](const char* wrapper, const char* text, quint64 bits) {
            QTest::addRow("%s %s", wrapper, text) << QByteArray(wrapper) << text << bits;
        };
        row("Int64Value", "9007199254740993", 9007199254740993ULL);
        row("Int64Value", "-9223372036854775808", 1ULL << 63);
        row("UInt64Value", "18446744073709551615", ~0ULL);
        row("Int32Value", " +010 ", 10);
        row("Int32Value", "0x10", 16);
        row("FloatValue", "-0", 0x80000000);
        row("FloatValue", "-inf", 0xff800000);
        row("FloatValue", "nan", 0x7fc00000);
        row("DoubleValue", "0.1", 0x3fb999999999999aULL);
        row("BoolValue", "tr", 1);
    }

    void takesNumbersExactly() {
        QFETCH(QByteArray, wrapper);
        QFETCH(QString, text);
        QFETCH(quint64, bits);
        const Result<Value> value = typeOver(*editorOf(wrapper), text);
        PG_VERIFY_OK(value);
        QCOMPARE(value->bits, bits);
    }

    void refusesWhatDoesNotFit() {
        QVERIFY(!typeOver(*editorOf("Int32Value"), "2147483648"));
        QVERIFY(!typeOver(*editorOf("UInt64Value"), "-1"));
        QVERIFY(!typeOver(*editorOf("Int64Value"), "1.5"));
        QVERIFY(!typeOver(*editorOf("BytesValue"), "C:\\dir"));
        QVERIFY(typeOver(*editorOf("FloatValue"), "1e39").error().message.contains("too large"));
    }

    void takesACommaOnlyWhereItIsTheDecimalPoint() {
        const auto editor = editorOf("FloatValue");
        editor->setLocale(QLocale::English);
        QVERIFY(!typeOver(*editor, "1,000"));
        editor->setLocale(QLocale::German);
        QCOMPARE(*typeOver(*editor, "0,5"), Value::ofFloat(0.5F));
        QCOMPARE(*typeOver(*editor, "0.5"), Value::ofFloat(0.5F));
    }

    void aGuessedIntegerTakesEitherSign() {
        QCOMPARE(typeOver(*editorOf("none", "08 01"), "18446744073709551615")->bits, ~0ULL);
        QCOMPARE(typeOver(*editorOf("none", "0d 01 00 00 00"), "-1")->integer(), -1);
    }

    void anUntouchedEditorHasNothingToCommit() {
        QVERIFY(!editorOf("FloatValue", "0d 01 00 c0 7f")->isChanged());
        const auto absent = editorOf("Int32Value");
        QVERIFY(!absent->isChanged());
        PG_VERIFY_OK(typeOver(*absent, "0"));
        QVERIFY(absent->isChanged());
    }

    void oddBytesSurviveTyping_data() {
        QTest::addColumn<QByteArray>("wrapper");
        QTest::addColumn<QByteArray>("hex");
        QTest::newRow("non-breaking space") << QByteArray("StringValue") << QByteArray("61 c2 a0 5c");
        QTest::newRow("byte order mark") << QByteArray("StringValue") << QByteArray("ef bb bf 22");
        QTest::newRow("return") << QByteArray("StringValue") << QByteArray("61 0d 00 5c");
        QTest::newRow("not UTF-8") << QByteArray("BytesValue") << QByteArray("ff 22 0a 01");
    }

    void oddBytesSurviveTyping() {
        QFETCH(QByteArray, wrapper);
        QFETCH(QByteArray, hex);
        const auto editor = editorOf(wrapper, QByteArray("0a 04 " + hex));
        QTest::keyClicks(editor.get(), "7");
        QCOMPARE(test::toHex(editor->value()->bytes), QString(hex + " 37"));
    }

    void severalLinesNeedThePane() { QVERIFY(!editorOf("StringValue", "0a 03 61 0a 62")); }

    void anyBytesComeBackFromATextWidget() {
        const QByteArrayList pieces{"a",
                                    "\n",
                                    "\r\n",
                                    "\r",
                                    "\\",
                                    "\"",
                                    "\xff",
                                    "\xc2\xa0",
                                    "\xe2\x80\xa9",
                                    "\xef\xbb\xbf",
                                    "\xef\xb7\x90",
                                    "\t",
                                    " ",
                                    "1",
                                    "\xf0\x9f\x98\x80"};
        QRandomGenerator random(7);
        QPlainTextEdit widget;
        for (int i = 0; i < 300; ++i) {
            std::string bytes;
            for (int count = random.bounded(i % 10 == 0 ? 40 : 5); count > 0; --count)
                bytes += pieces[random.bounded(pieces.size())].toStdString();
            for (const Notation notation : {textNotationFor(bytes), Notation::Hex, Notation::Base64}) {
                widget.setPlainText(spell(bytes, notation));
                const Result<std::string> back = readSpelt(typedText(*widget.document()), notation);
                PG_VERIFY_OK(back);
                QCOMPARE(test::toHex(*back), test::toHex(bytes));
            }
        }
    }
};

PG_TEST_SUITE(ValueEditorTest)

} // namespace pg

#include "value_editor_test.moc"
