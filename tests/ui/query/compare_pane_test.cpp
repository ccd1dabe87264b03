#include "tests/ui/query/query_fixture.h"

#include <QPlainTextEdit>
#include <QTextBlock>

namespace pg::test {

class ComparePaneTest : public QObject {
    Q_OBJECT

    static std::string constant(const std::string& values) {
        return "node { name: 'w' op: 'Const' attr { key: 'value' value { tensor { dtype: DT_FLOAT "
               "tensor_shape { dim { size: 3 } } float_val: [" +
               values + "] } } } }\n";
    }

    static void compareWith(QueryFixture& f, const QString& name, std::string_view bytes) {
        writeFile(f.pathFor(name), bytes);
        f.answerFileDialog(f.pathFor(name));
        f.trigger("file.compare");
    }

private Q_SLOTS:
    void findsWhatChangedBetweenTwoExports() {
        QueryFixture f;
        f.openBytes("old.pbtxt", constant("1, 2, 3") +
                                     "node { name: 'add' op: 'Add' attr { key: 'T' value { type: "
                                     "DT_FLOAT } } attr { key: 'N' value { i: 1 } } }");
        compareWith(f, "new.pbtxt",
                    "node { name: 'x' op: 'Placeholder' }\n" + constant("1, 2.5, 3") +
                        "node { name: 'add' op: 'Add' attr { key: 'N' value { i: 1 } } attr { key: 'T' value "
                        "{ type: DT_HALF } } }");
        QTableView& list = f.view("compareList");
        QCOMPARE(columnTexts(list, 1), QStringList({"x", "w", "add"}));
        QVERIFY(columnTexts(list, 0)[1].startsWith("node[1].attr[\"value\"].tensor"));
        QCOMPARE(columnTexts(list, 0)[2], "node[2].attr[\"T\"].type");

        f.press(Qt::SHIFT | Qt::Key_F7);
        QCOMPARE(f.session().currentValue().path(), "node[1].attr[\"T\"].type");
        QVERIFY(f.find<QPlainTextEdit>("compareBefore")->toPlainText().contains("DT_FLOAT"));
        QVERIFY(f.find<QPlainTextEdit>("compareAfter")->toPlainText().contains("DT_HALF"));
        f.answerMenu("Ignore Every node[*].attr");
        f.rightClick(*list.viewport(), {5, 5});
        QCOMPARE(f.label("compareStatus"), "Differences: 2, apart from what is ignored");
        f.clickButton("Swap");
        QVERIFY(columnTexts(list, 2).first().startsWith("removed"));
    }

    void comparesWithAnotherTabAndItsUnsavedEdits() {
        QueryFixture f;
        f.openBytes("first.pbtxt", constant("1, 2, 3"));
        f.setValue("node[0].op", "HostConst");
        f.openBytes("second.pbtxt", constant("1, 2, 3"));
        f.answerByTyping("first");
        f.trigger("file.compare");
        QCOMPARE(columnTexts(f.view("compareList"), 0), QStringList("node[0].op"));
    }

    void hiddenPanesLetGoOfAClosedTab_data() {
        QTest::addColumn<QString>("pane");
        for (const char* pane : {"value", "changes", "problems", "table", "sizes", "hex", "text", "overview"})
            QTest::newRow(pane) << pane;
    }
    void hiddenPanesLetGoOfAClosedTab() {
        QFETCH(QString, pane);
        QueryFixture f;
        f.openBytes("graph.pbtxt", constant("1, 2, 3"));
        const std::weak_ptr<const Source> bytes = *f.session().root().snapshot().bytes().chunkAt(0).source;
        f.goTo("node[0].name");
        f.trigger("pane." + pane);
        f.trigger("pane.schema");
        f.trigger("pane.search");
        f.press(Qt::CTRL | Qt::Key_W);
        QTRY_VERIFY(bytes.expired());
    }

    void comparesJsonInStringsAsJson() {
        QueryFixture f;
        const std::string metadata = readFile(f.openSample("keras_saved_model/keras_metadata.pb"));
        compareWith(
            f, "other_metadata.pb",
            QByteArray::fromStdString(metadata).replace("\"filters\": 4", "\"filters\": 8").toStdString());
        const QTableView& list = f.view("compareList");
        QVERIFY(list.model()->rowCount() > 0);
        QCOMPARE(columnTexts(list, 0).filter(".filters"), columnTexts(list, 0));
        QCOMPARE(columnTexts(list, 2).first(), "4 → 8");
        QVERIFY(
            f.find<QPlainTextEdit>("compareAfter")->textCursor().block().text().contains("\"filters\": 8"));
    }

    void revertsOneChangeAndKeepsTheOthers() {
        QueryFixture f;
        const std::string original = readFile(f.openSample("model.ckpt.meta"));
        f.trigger("pane.changes");
        QVERIFY(f.label("changesStatus").startsWith("Nothing has changed"));
        f.setValue("saver_def.max_to_keep", "9");
        const std::string withOneChange = f.session().root().snapshot().bytes().toString();
        f.goTo("graph_def.node[3]");
        f.press(Qt::Key_Delete);
        QTableView& list = f.view("changesList");
        QCOMPARE(columnTexts(list, 0), QStringList({"graph_def.node[3]", "saver_def.max_to_keep"}));

        f.clickCell(list, 0, 0);
        f.clickButton("Revert");
        QCOMPARE(columnTexts(list, 0), QStringList("saver_def.max_to_keep"));
        QVERIFY(f.save() == withOneChange && withOneChange != original);
        QCOMPARE(list.model()->rowCount(), 0);
    }
};

PG_TEST_SUITE(ComparePaneTest)

} // namespace pg::test

#include "compare_pane_test.moc"
