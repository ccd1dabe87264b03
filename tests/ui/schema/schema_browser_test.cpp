#include "tests/support/schemas.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/schema/schema_browser.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QTreeWidget>

namespace pg {

class SchemaBrowserTest : public QObject {
    Q_OBJECT

    static void clickLink(ReferenceView& view, const QString& text) {
        QTextCursor cursor = view.document()->find(text, 0, QTextDocument::FindCaseSensitively);
        while (!cursor.isNull() && !cursor.charFormat().isAnchor())
            cursor = view.document()->find(text, cursor, QTextDocument::FindCaseSensitively);
        QVERIFY2(!cursor.isNull(), qPrintable("No link says " + text));
        cursor.setPosition(cursor.selectionStart() + 1);
        view.setTextCursor(cursor);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.cursorRect(cursor).center());
    }

private Q_SLOTS:
    void searchesFollowsLinksAndExports() {
        test::WindowFixture window;
        window.drop({test::shopSchemas()});
        window.trigger("schema.browse");
        const auto* browser = window.find<SchemaBrowser>();
        QVERIFY(browser);
        auto* view = browser->findChild<ReferenceView*>();
        const auto* list = browser->findChild<QTreeWidget*>();
        const QAbstractItemModelTester tester(list->model());
        QVERIFY(view->toPlainText().contains("What a customer asked for."));
        QVERIFY(view->toPlainText().contains("optional uint32 count = 3"));

        QTest::keyClicks(browser->findChild<QLineEdit*>(), "shop on its way");
        window.settle();
        QCOMPARE(list->currentItem()->text(0), "shop.Status");
        QVERIFY(view->toPlainText().contains("Used in: Order.Item, Order"));
        clickLink(*view, "Order.Item");
        QCOMPARE(list->currentItem()->text(0), "Order.Item");

        window.answerFileDialog(window.pathFor("order.proto"));
        window.clickButton("Export .proto…");
        QVERIFY(test::readFile(window.pathFor("order.proto")).find("map<string, Item> items = 1;") !=
                std::string::npos);
        window.answerFileDialog(window.pathFor("order.binpb"));
        window.clickButton("Export Descriptor Set…");
        const auto again = loadSchema(window.pathFor("order.binpb"));
        PG_VERIFY_OK(again);
        QVERIFY(again->problems.empty() && test::messageIn(*again, "shop.legacy.Receipt"));
    }

    void thePaneFollowsTheSelection() {
        test::WindowFixture window;
        window.openBytes(
            "a.pbtxt",
            "# proto-message: tensorflow.NodeDef\nname: \"n\" attr { key: \"T\" value { type: DT_FLOAT } }");
        window.trigger("pane.schema");
        auto* view = window.find<ReferenceView>();
        QVERIFY(view && view->toPlainText().contains("message NodeDef"));
        window.goTo("attr[\"T\"]");
        QVERIFY(view->toPlainText().startsWith("Field of NodeDef\nmap<string, AttrValue> attr = 5"));
        QVERIFY(view->toPlainText().contains("message AttrValue"));
        clickLink(*view, "DataType");
        QVERIFY(view->toPlainText().contains("DT_FLOAT = 1\n32-bit float."));
    }

    void aCommentIsNeverMarkup() {
        const test::SchemaFolder folder;
        test::WindowFixture window;
        window.drop({folder.write("a.proto", "// <img src=x> <b>&amp;</b>\nmessage A {}")});
        window.clickButton("Browse");
        QVERIFY(window.find<ReferenceView>()->toPlainText().contains("<img src=x> <b>&amp;</b>"));
    }
};

PG_TEST_SUITE(SchemaBrowserTest)

} // namespace pg

#include "schema_browser_test.moc"
