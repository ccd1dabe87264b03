#include "proto/io/varint.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/editors/value_editor.h"
#include "ui/hex/hex_view.h"

#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>

namespace pg {

class ValuePaneTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::WindowFixture> m_window;

    /// A message whose field 1 holds the bytes, followed by a field 2.
    static std::string holding(std::string_view bytes) {
        std::string message = "\x0a";
        appendVarint(message, bytes.size());
        return message + std::string(bytes) + "\x10\x01";
    }

    void openAs(const char* type, const std::string& bytes, const QString& path) {
        m_window->openBytes("data.pb", bytes);
        m_window->session().setType(SchemaSet::builtin()->find(type));
        m_window->goTo(path);
    }

    QPlainTextEdit* text() const { return m_window->find<QPlainTextEdit>("valueText"); }
    QString label(const char* name) const {
        const auto* found = m_window->find<QLabel>(name);
        return found ? found->text() : QString();
    }

    void chooseNotation(const QString& name) {
        m_window->find<QComboBox>("valueNotation")->setFocus();
        m_window->type(name.left(1));
    }

private Q_SLOTS:
    void init() { m_window = std::make_unique<test::WindowFixture>(); }
    void cleanup() { m_window.reset(); }

    void editsSeveralLinesAndKeepsTheirEndings() {
        openAs("google.protobuf.StringValue", holding("one\r\ntwo\xc2\xa0"), "value");
        m_window->press(Qt::Key_F2);
        QVERIFY(text()->hasFocus());
        m_window->press(Qt::CTRL | Qt::Key_End);
        m_window->press(Qt::Key_Return);
        m_window->type("three");
        m_window->press(Qt::CTRL | Qt::Key_Return);
        QCOMPARE(m_window->save(), holding("one\r\ntwo\xc2\xa0\r\nthree"));
    }

    void typingIsAppliedOnLeavingAndOnSaving() {
        openAs("google.protobuf.StringValue", holding("a"), "value");
        text()->setFocus();
        m_window->type("b");
        m_window->goTo("2");
        m_window->goTo("value");
        QCOMPARE(m_window->cell(1), "ba");
        text()->setFocus();
        m_window->press(Qt::Key_End);
        m_window->type("x");
        m_window->press(Qt::Key_Escape);
        m_window->press(Qt::Key_End);
        m_window->type("c");
        QCOMPARE(m_window->save(), holding("bac"));
    }

    void editsBytesAsHexAndBase64() {
        openAs("google.protobuf.BytesValue", holding("\xff\x01"), "value");
        QCOMPARE(text()->toPlainText(), "ff 01");
        text()->setFocus();
        m_window->press(Qt::Key_End);
        m_window->type(" 7g");
        m_window->clickButton("Apply");
        QVERIFY(label("valueNote").contains("not hex"));
        QVERIFY(!m_window->session().isModified());

        text()->setFocus();
        m_window->press(Qt::Key_Backspace);
        m_window->type("f");
        chooseNotation("Base64");
        QCOMPARE(text()->toPlainText(), "/wF/");
        QCOMPARE(m_window->save(), holding("\xff\x01\x7f"));
    }

    void aHugeValueShowsItsStartAndGoesThroughFiles() {
        const std::string huge(3 << 20, 'x');
        openAs("google.protobuf.BytesValue", holding(huge), "value");
        QVERIFY(text()->isReadOnly());
        QVERIFY(text()->toPlainText().size() < 20'000);
        chooseNotation("Hex");
        QCOMPARE(m_window->find<HexView>("valueDump")->bytes().size(), std::ssize(huge));

        m_window->answerFileDialog(m_window->pathFor("out.bin"));
        m_window->clickButton("Save…");
        QVERIFY(test::readFile(m_window->pathFor("out.bin")) == huge);

        test::writeFile(m_window->pathFor("in.bin"), "\xfe small");
        m_window->answerFileDialog(m_window->pathFor("in.bin"));
        m_window->clickButton("Load…");
        QCOMPARE(m_window->save(), holding("\xfe small"));
    }

    void showsPresenceAndSetsAndClears() {
        openAs("tensorflow.SaverDef", test::fromHex("0a 01 61 20 00"), "max_to_keep");
        QVERIFY(label("valueFacts").contains("int32 · field 4 · written"));
        QVERIFY(!label("valueComment").isEmpty());
        m_window->clickButton("Clear");
        QCOMPARE(test::toHex(m_window->save()), "0a 01 61");

        m_window->trigger("view.showUnset");
        m_window->goTo("sharded");
        QVERIFY(label("valueFacts").contains("not written"));
        m_window->clickButton("Set");
        QCOMPARE(test::toHex(m_window->save()), "0a 01 61 28 00");
    }

    void editsANumber() {
        openAs("tensorflow.SaverDef", test::fromHex("20 05"), "max_to_keep");
        m_window->find<ValueEditor>("valueLine")->setFocus();
        m_window->press(QKeySequence::SelectAll);
        m_window->type("300");
        m_window->press(Qt::Key_Return);
        QCOMPARE(test::toHex(m_window->save()), "20 ac 02");
        m_window->trigger("edit.undo");
        QCOMPARE(m_window->find<ValueEditor>("valueLine")->text(), "5");
    }

    void outlinesAMessage() {
        m_window->openSample("model.ckpt.meta");
        m_window->goTo("saver_def");
        QVERIFY(m_window->find<QPlainTextEdit>("valueOutline")->toPlainText().contains("max_to_keep: "));
    }
};

PG_TEST_SUITE(ValuePaneTest)

} // namespace pg

#include "value_pane_test.moc"
