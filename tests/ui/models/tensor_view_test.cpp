#include "proto/document/lens/npy.h"
#include "tests/ui/models/model_fixture.h"
#include "ui/tensor/heat_map.h"
#include "ui/viewers/histogram_chart.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QSpinBox>

namespace pg::test {

class TensorViewTest : public QObject {
    Q_OBJECT

    static std::string constant(const std::string& shape, const std::string& values) {
        return "node { name: 'w' op: 'Const' attr { key: 'value' value { tensor { dtype: DT_FLOAT "
               "tensor_shape { " +
               shape + " } " + values + " } } } }\n";
    }

    static QTableView& open(ModelFixture& f, const std::string& graph) {
        f.openBytes("graph.pbtxt", graph);
        f.goTo("node[0]");
        return f.view("tensorGrid");
    }

    static constexpr const char* cube = "dim { size: 2 } dim { size: 2 } dim { size: 3 }";

private Q_SLOTS:
    void editsOneElementOfARepeatedValue() {
        ModelFixture f;
        QTableView& grid = open(f, constant(cube, "float_val: [7]"));
        f.clickCell(grid, 0, 1);
        f.type("0");
        f.type(".5");
        f.press(Qt::Key_Return);
        QCOMPARE(f.save(), constant(cube, "float_val: [7, 0.5, 7]"));
        QCOMPARE(grid.currentIndex().column(), 1);
        PG_VERIFY_CONTAINS(f.label("tensorStatistics"), "min 0.5 · max 7");

        f.type("many");
        f.press(Qt::Key_Return);
        PG_VERIFY_CONTAINS(f.label("tensorRefusal"), "[0,0,1] was not changed");
        f.press(QKeySequence::Undo);
        QCOMPARE(columnTexts(grid, 1), QStringList({"7", "7"}));
    }

    void slicesOverAnyTwoAxes() {
        ModelFixture f;
        QTableView& grid = open(f, constant(cube, "float_val: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, nan]"));
        QCOMPARE(columnTexts(grid, 1), QStringList({"1", "4"}));
        QTest::keyClick(f.find<QSpinBox>("axis0"), Qt::Key_Up);
        QCOMPARE(columnTexts(grid, 1), QStringList({"7", "10"}));
        QTest::keyClick(f.find<QComboBox>("rowAxis"), Qt::Key_Up);
        f.settle();
        QCOMPARE(columnTexts(grid, 1), QStringList({"1", "7"}));
        f.clickCell(grid, 0, 0);
        f.clickCell(grid, 1, 1, Qt::ShiftModifier);
        f.press(QKeySequence::Copy);
        QCOMPARE(QApplication::clipboard()->text(), "0\t1\n6\t7");

        f.clickTab("Histogram");
        QCOMPARE(f.find<HistogramChart>()->buckets().back().count, 1);
        f.clickTab("Heat Map");
        auto* map = f.find<HeatMap>();
        QCOMPARE(map->image().size(), QSize(3, 2));
        QVERIFY(map->image().pixelColor(2, 1).green() < map->image().pixelColor(0, 0).green());
        QTest::mouseClick(map, Qt::LeftButton, {}, map->mapArea().bottomRight() - QPoint(2, 2));
        QVERIFY(grid.isVisible());
        QCOMPARE(grid.currentIndex().data().toString(), "8");
    }

    void exportsAndImports() {
        ModelFixture f;
        const std::string graph = constant("dim { size: 2 } dim { size: 2 }", "float_val: [1, 2.5]") +
                                  constant("dim { size: 1 }", "");
        open(f, graph);
        for (const char* name : {"w.csv", "w.npy"}) {
            f.answerFileDialog(f.pathFor(name));
            f.clickButton("Export…");
        }
        QCOMPARE(readFile(f.pathFor("w.csv")), "1,2.5\n2.5,2.5\n");

        f.goTo("node[1]");
        f.answerFileDialog(f.pathFor("w.npy"));
        f.answerQuestion("Import");
        f.clickButton("Import…");
        f.save();
        QCOMPARE(Lensed::open(f.session().path()).values("node[1]"), "1 2.5 2.5 2.5");
        f.answerFileDialog(f.pathFor("w.csv"));
        f.clickButton("Import…");
        PG_VERIFY_CONTAINS(f.noticeText(), "not a .npy file");
        f.press(QKeySequence::Undo);
        QCOMPARE(f.save(), graph);
    }

    void pagesALongAxisAndExplainsWhatDoesNotOpen() {
        ModelFixture f;
        f.openBytes("graph.pbtxt", constant("dim { size: 2000000000 }", "float_val: 3") +
                                       constant("dim { size: 2 }", "tensor_content: 'abc'"));
        f.goTo("node[0]");
        QTest::keyClick(f.find<QSpinBox>("axis0"), Qt::Key_Up);
        QCOMPARE(f.find<QTableView>("tensorGrid")->model()->headerData(0, Qt::Vertical).toString(), "524288");
        f.goTo("node[1]");
        PG_VERIFY_CONTAINS(f.label("tensorRefusal"), "takes 8 bytes, but it has 3");
        QVERIFY(!f.find<QTableView>("tensorGrid"));
    }
};

PG_TEST_SUITE(TensorViewTest)

} // namespace pg::test

#include "tensor_view_test.moc"
