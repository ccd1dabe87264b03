#include "tests/ui/support/window_fixture.h"
#include "ui/editors/value_editor.h"

#include <QApplication>
#include <QTreeView>

namespace pg {

class NodeDelegateTest : public QObject {
    Q_OBJECT

    static constexpr const char* saver =
        "# proto-message: tensorflow.SaverDef\nmax_to_keep: 0x05\nversion: V1\n";

    static ValueEditor* openEditor(const test::WindowFixture& window) {
        for (ValueEditor* editor : window.tree().findChildren<ValueEditor*>())
            if (editor->isVisible())
                return editor;
        return nullptr;
    }

private Q_SLOTS:
    void aRefusalKeepsTheEditorOpen() {
        test::WindowFixture window;
        window.openBytes("saver.pbtxt", saver);
        window.setValue("max_to_keep", "99999999999");
        QVERIFY(openEditor(window));
        QVERIFY(openEditor(window)->refusal().contains("2147483647"));
        QVERIFY(!window.session().isModified());

        window.press(QKeySequence::SelectAll);
        window.type("7");
        QVERIFY(openEditor(window)->refusal().isEmpty());
        window.press(Qt::Key_Return);
        QVERIFY(!openEditor(window));
        QCOMPARE(window.cell(1), "7");
    }

    void enterOnAnUntouchedEditorChangesNothing() {
        test::WindowFixture window;
        window.openBytes("saver.pbtxt", saver);
        for (const char* path : {"max_to_keep", "version"}) {
            window.goTo(path);
            window.press(Qt::Key_F2);
            QVERIFY(openEditor(window));
            window.press(Qt::Key_Return);
            QVERIFY(!openEditor(window));
        }
        QVERIFY(!window.session().isModified());
    }

    void enumsAreSearchedAndWalked() {
        test::WindowFixture window;
        window.openBytes("saver.pbtxt", saver);
        window.setValue("version", "gac");
        QCOMPARE(window.cell(1), "LEGACY");
        window.setValue("version", "2");
        QCOMPARE(window.cell(1), "V2");
        window.press(Qt::Key_F2);
        QVERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Up);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        window.settle();
        QCOMPARE(window.cell(1), "V1");
    }

    void savingTakesWhatIsBeingTyped() {
        test::WindowFixture window;
        window.openBytes("saver.pbtxt", saver);
        window.goTo("max_to_keep");
        window.press(Qt::Key_F2);
        window.type("8");
        QVERIFY(window.save().find("max_to_keep: 8\n") != std::string::npos);
    }
};

PG_TEST_SUITE(NodeDelegateTest)

} // namespace pg

#include "node_delegate_test.moc"
