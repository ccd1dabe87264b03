#include "proto/io/compression.h"
#include "tests/support/oracle.h"
#include "tests/ui/query/query_fixture.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QHeaderView>
#include <QLineEdit>
#include <QRegularExpression>
#include <QtEndian>

#include <numeric>

namespace pg::test {

class TablePaneTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view graph =
        "# Three nodes\n"
        "node { name: \"b\" op: \"Add\" attr { key: \"N\" value { i: 10 } } }\n"
        "node { name: \"=a\" op: \"Mul\" attr { key: \"N\" value { i: 9 } } }\n"
        "node { name: \"c\" op: \"Add\" input: \"b\" }\n";

    static std::vector<std::string> recordsOf(const std::string& shard) {
        std::vector<std::string> records;
        for (std::size_t at = 0; at < shard.size(); at += records.back().size())
            records.push_back(shard.substr(at, 16 + qFromLittleEndian<quint64>(shard.data() + at)));
        return records;
    }

    static QString replaced(std::string_view text, const QString& before, const QString& after) {
        return QString::fromStdString(std::string(text)).replace(before, after);
    }

private Q_SLOTS:
    void removesAnAttributeFromEveryConvolutionOfAModel() {
        QueryFixture f;
        const std::string original = readFile(f.openSample("keras_saved_model/saved_model.pb"));
        QTableView& grid = f.tabulate("meta_graphs[0].graph_def.node");
        f.enter("tableFilter", "op=\"Conv2D\"");
        QCOMPARE(grid.model()->rowCount(), 0);
        QVERIFY(grid.accessibleDescription().contains("other lists"));
        f.click(f.find<QCheckBox>("tableEverywhere"));
        QCOMPARE(columnTexts(grid, columnTitled(grid, "op")), QStringList(3, "Conv2D"));

        const int padding = columnTitled(grid, "attr[\"padding\"]");
        f.clickCell(grid, 0, padding);
        f.answerMenu("Remove “attr[\"padding\"]” from All 3 Rows");
        f.rightClick(*grid.horizontalHeader()->viewport(), {grid.columnViewportPosition(padding) + 5, 5});
        QCOMPARE(columnTexts(grid, padding), QStringList(3, ""));
        const std::string saved = f.save();

        // Three entries of 20 bytes are gone, and nothing else is different.
        QCOMPARE(saved.size(),
                 original.size() -
                     3 * std::string_view("\x2a\x12\x0a\x07padding\x12\x07\x12\x05VALID").size());
        const MessageType& type = *f.session().interpretation()->type;
        const auto paddingsIn = [&](const std::string& wire) {
            return QByteArray::fromStdString(wire).count("\x0a\x07padding\x12");
        };
        QCOMPARE(paddingsIn(saved), paddingsIn(original) - 3);
        QVERIFY(parseMessage(type.descriptor(), saved));
        QVERIFY(f.session().canUndo());
        f.press(QKeySequence::Undo);
        QVERIFY(f.session().canRedo());
        QVERIFY(f.save() == original);
    }

    void triagesAShard_data() {
        QTest::addColumn<bool>("isGzip");
        QTest::newRow("plain") << false;
        QTest::newRow("gzip") << true;
    }

    void triagesAShard() {
        QFETCH(bool, isGzip);
        std::vector<std::string> records =
            recordsOf(readFile(projectPath("resources/samples/train.tfrecord")));
        records[4].back() ^= 1;
        const std::string shard = std::accumulate(records.begin(), records.end(), std::string());
        QueryFixture f;
        f.openBytes("shard.tfrecord", isGzip ? deflateFrame(shard, Rope().span()) : shard);
        f.press(Qt::CTRL | Qt::SHIFT | Qt::Key_T);
        QTableView& grid = f.view("tableGrid");
        QCOMPARE(grid.model()->rowCount(), 50);
        const QModelIndex picture = grid.model()->index(0, columnTitled(grid, "image/encoded"));
        QTRY_VERIFY(!picture.data(Qt::DecorationRole).value<QPixmap>().isNull());

        QVERIFY(grid.model()->index(4, 0).data(Qt::ToolTipRole).toString().contains("checksum"));
        QVERIFY(!grid.model()->index(3, 0).data(Qt::BackgroundRole).isValid());
        f.clickHeader(*grid.verticalHeader(), 4);
        f.press(Qt::Key_Delete);
        QCOMPARE(grid.model()->rowCount(), 49);

        f.clickCell(grid, 3, columnTitled(grid, "label"));
        f.answerMenu("Filter by This Value");
        f.rightClick(*grid.viewport(), grid.visualRect(grid.currentIndex()).center());
        QCOMPARE(f.label("tableStatus"), "Rows: 5 of 49");
        f.answerFileDialog(f.pathFor("threes.csv"));
        f.clickButton("Export…");
        const QStringList csv = QString::fromStdString(readFile(f.pathFor("threes.csv"))).split('\n');
        QCOMPARE(csv.first(), "box,image/encoded,label");
        QCOMPARE(csv.filter(QRegularExpression(R"(^"\[.*\]",base64:iVBOR.*,3$)")).size(), 5);

        f.clickCell(grid, 0, 0);
        f.press(QKeySequence::SelectAll);
        f.press(Qt::Key_Delete);
        QCOMPARE(f.label("tableStatus"), "Rows: 0 of 44");
        std::string expected;
        for (std::size_t i = 0; i < records.size(); ++i)
            expected += i == 4 || i % 10 == 3 ? "" : records[i];
        QVERIFY((isGzip ? inflateStart(Codec::Gzip, f.save(), 1 << 20).first : f.save()) == expected);
    }

    void theEditMenuMeansTheRowsThatAreSelectedInTheTable() {
        QueryFixture f;
        const std::vector<std::string> records = recordsOf(readFile(f.openSample("train.tfrecord")));
        QTableView& grid = f.tabulate("[1]");
        f.enter("tableFilter", "label=7");
        f.trigger("pane.table");
        f.press(QKeySequence::SelectAll);
        f.answerFileDialog(f.pathFor("sevens.tfrecord"));
        f.trigger("edit.saveRecords");
        QCOMPARE(f.session().selection().count(), 1);
        std::string sevens;
        std::string others;
        for (std::size_t i = 0; i < records.size(); ++i)
            (i % 10 == 7 ? sevens : others) += records[i];
        QVERIFY(readFile(f.pathFor("sevens.tfrecord")) == sevens);

        f.press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(f.label("tableStatus"), "Rows: 10 of 55");
        f.press(QKeySequence::SelectAll);
        f.trigger("edit.delete");
        QCOMPARE(grid.model()->rowCount(), 0);
        f.trigger("edit.delete");
        QVERIFY(f.save() == others);
    }

    void cutsCellsAndPastesIntoTheBoxThatHasTheKeyboard() {
        QueryFixture f;
        f.openBytes("graph.pbtxt", graph);
        QTableView& grid = f.tabulate("node");
        f.clickCell(grid, 1, columnTitled(grid, "op"));
        f.trigger("edit.cut");
        QCOMPARE(f.valueAt("node[1].op"), "");
        f.click(f.find<QLineEdit>("tableFilter"));
        f.trigger("edit.paste");
        QCOMPARE(f.find<QLineEdit>("tableFilter")->text(), "Mul");

        f.clickHeader(*grid.verticalHeader(), 0);
        f.press(QKeySequence::Cut);
        QCOMPARE(grid.model()->rowCount(), 3);
        QCOMPARE(f.valueAt("node[0].name"), "");
    }

    void sortingSelectsNothingAndKeepsTheCurrentRow() {
        QueryFixture f;
        f.openBytes("g.pbtxt", graph);
        QTableView& grid = f.tabulate("node");
        f.clickHeader(*grid.verticalHeader(), 0);
        f.clickHeader(*grid.horizontalHeader(), columnTitled(grid, "name"));
        QCOMPARE(columnTexts(grid, 0), QStringList({"=a", "b", "c"}));
        QCOMPARE(grid.currentIndex().row(), 1);
        QCOMPARE(f.session().current().path(), "node[0]");
        QVERIFY(grid.hasFocus());
        f.press(QKeySequence::Delete);
        QVERIFY(!f.session().isModified());
    }

    void typesIntoAFeatureThatHoldsNothing() {
        QueryFixture f;
        f.openBytes("g.pbtxt", "node { name: 'a' op: 'A' attr { key: 'N' value {} } }\n"
                               "node { name: 'b' op: 'A' attr { key: 'N' value { i: 9 } } }\n");
        QTableView& grid = f.tabulate("node");
        const int column = columnTitled(grid, "attr[\"N\"]");
        QCOMPARE(columnTexts(grid, column), QStringList({"", "9"}));
        f.clickCell(grid, 0, column);
        f.type("1");
        f.type("2");
        f.press(Qt::Key_Return);
        QCOMPARE(columnTexts(grid, column), QStringList({"12", "9"}));
    }

    void sortsAndKeepsRowsInPlaceWhileTheyAreEdited() {
        QueryFixture f;
        f.openBytes("graph.pbtxt", graph);
        QTableView& grid = f.tabulate("node");
        const int n = columnTitled(grid, "attr[\"N\"]");
        grid.scrollTo(grid.model()->index(0, n));
        f.clickHeader(*grid.horizontalHeader(), n);
        QCOMPARE(columnTexts(grid, n), QStringList({"9", "10", ""}));
        f.clickCell(grid, 0, n);
        QCOMPARE(f.session().current().path(), "node[1]");
        f.type("7"); // Opens the editor, which then has the keyboard.
        f.type("7");
        f.press(Qt::Key_Return);
        QCOMPARE(columnTexts(grid, n), QStringList({"77", "10", ""}));
        QCOMPARE(f.save().c_str(), replaced(graph, "i: 9", "i: 77"));

        f.clickCell(grid, 2, n);
        f.type("5");
        f.press(Qt::Key_Return);
        QCOMPARE(f.valueAt("node[2].attr[\"N\"].i"), "5");
        f.clickHeader(*grid.horizontalHeader(), n);
        QCOMPARE(columnTexts(grid, n), QStringList({"77", "10", "5"}));
    }

    void copiesAndPastesRanges() {
        QueryFixture f;
        f.openBytes("graph.pbtxt", graph);
        QTableView& grid = f.tabulate("node");
        f.clickCell(grid, 0, 0);
        f.clickCell(grid, 1, 1, Qt::ShiftModifier);
        f.press(QKeySequence::Copy);
        QCOMPARE(QApplication::clipboard()->text(), "b\tAdd\n'=a\tMul\n");
        f.press(QKeySequence::Paste);
        QVERIFY(!f.session().isModified());

        QApplication::clipboard()->setText("Sub\r\nDiv\r\n");
        f.clickCell(grid, 2, 1);
        f.press(QKeySequence::Paste);
        QVERIFY(f.noticeText().contains("past the edge"));
        f.clickCell(grid, 1, 1);
        f.press(QKeySequence::Paste);
        QCOMPARE(columnTexts(grid, 1), QStringList({"Add", "Sub", "Div"}));
        f.press(QKeySequence::Undo);
        QCOMPARE(columnTexts(grid, 1), QStringList({"Add", "Mul", "Add"}));
    }

    void completesPathsAndExplainsABadFilter() {
        QueryFixture f;
        f.openBytes("graph.pbtxt", graph);
        const QTableView& grid = f.tabulate("node");
        f.click(f.find<QLineEdit>("tableFilter"));
        f.type("att");
        f.press(Qt::Key_Tab);
        f.type(">9");
        f.press(Qt::Key_Return);
        QCOMPARE(f.find<QLineEdit>("tableFilter")->text(), "attr[\"N\"]>9");
        QCOMPARE(columnTexts(grid, 0), QStringList("b"));
        f.enter("tableFilter", "opp=1");
        QVERIFY(f.label("tableStatus").contains("no field opp"));
    }

    void exportsTheColumnsThatAreTickedAsJsonLines() {
        QueryFixture f;
        f.openBytes("graph.pbtxt", graph);
        const QAbstractItemModel& table = *f.tabulate("node").model();
        const int columns = table.columnCount();
        f.answerMenu("op");
        f.clickButton("Columns");
        QTRY_COMPARE(table.columnCount(), columns - 1);
        f.answerFileDialog(f.pathFor("nodes.jsonl"));
        f.clickButton("Export…");
        // NOLINTBEGIN(modernize-raw-string-literal): moc cannot read these as raw strings.
        QCOMPARE(readFile(f.pathFor("nodes.jsonl")), "{\"name\":\"b\",\"attr[\\\"N\\\"]\":10}\n"
                                                     "{\"name\":\"=a\",\"attr[\\\"N\\\"]\":9}\n"
                                                     "{\"name\":\"c\",\"input\":[\"b\"]}\n");
        // NOLINTEND(modernize-raw-string-literal)
    }

    void addsAndHidesColumnsAndFollowsTheTree() {
        QueryFixture f;
        f.openBytes("graph.pbtxt", graph);
        QTableView& grid = f.tabulate("node");
        f.answerMenu("Hide “op”");
        f.rightClick(*grid.horizontalHeader()->viewport(), {grid.columnViewportPosition(1) + 5, 5});
        QCOMPARE(columnTitled(grid, "op"), -1);
        f.answerMenu("Add Column");
        f.answerByTyping("input[0]");
        f.rightClick(*grid.horizontalHeader()->viewport(), {5, 5});
        QCOMPARE(columnTexts(grid, columnTitled(grid, "input[0]")), QStringList({"", "", "b"}));

        f.goTo("node[1].op");
        QCOMPARE(grid.currentIndex().row(), 1);
        f.clickCell(grid, 2, 0);
        f.press(Qt::CTRL | Qt::Key_Return);
        QCOMPARE(f.session().current().path(), "node[2].name");
        f.goTo("node[0].attr");
        QCOMPARE(columnTexts(grid, columnTitled(grid, "key")), QStringList("N"));
    }
};

PG_TEST_SUITE(TablePaneTest)

} // namespace pg::test

#include "table_pane_test.moc"
