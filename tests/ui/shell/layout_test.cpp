#include "tests/ui/support/window_fixture.h"
#include "ui/common/settings.h"

#include <QApplication>
#include <QHeaderView>
#include <QSplitter>
#include <QTabBar>
#include <QTreeView>

namespace pg {

class LayoutTest : public QObject {
    Q_OBJECT

    static bool isInSight(const QTreeView& tree, const QModelIndex& index) {
        return tree.viewport()->rect().contains(tree.visualRect(index).center());
    }

    static void dragSideHandle(test::WindowFixture& ui, int distance) {
        QWidget* handle = qobject_cast<QSplitter*>(ui.tree().parentWidget()->parentWidget())->handle(1);
        const QPoint grip = handle->rect().center();
        QTest::mousePress(handle, Qt::LeftButton, {}, grip);
        QTest::mouseMove(handle, grip + QPoint(distance, 0));
        QTest::mouseRelease(handle, Qt::LeftButton, {}, grip);
        ui.settle();
    }

private Q_SLOTS:
    void aClosedPanelGivesItsRoomBack() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        for (const QTabBar* tabs : ui.window().findChildren<QTabBar*>())
            QVERIFY(!tabs->isVisible() || tabs->height() > tabs->fontMetrics().height());
        const QSize whole = ui.tree().size();
        ui.press(Qt::CTRL | Qt::Key_7);
        QVERIFY(ui.tree().height() < whole.height() * 3 / 4);
        ui.press(Qt::Key_F4);
        QCOMPARE(ui.tree().size(), whole);
        QVERIFY(ui.tree().hasFocus());

        ui.press(Qt::Key_F9);
        QCOMPARE(ui.tree().width(), ui.window().width());
        ui.press(Qt::CTRL | Qt::Key_4);
        QCOMPARE(ui.tree().size(), whole);
    }

    void escapeLeavesEveryPane() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        ui.goTo("graph_def.node[3]");
        for (const char* pane : {"value", "overview", "table", "text", "hex", "schema", "sizes", "problems",
                                 "search", "changes", "compare"}) {
            ui.trigger(QStringLiteral("pane.") + pane);
            ui.press(Qt::Key_Escape);
            QVERIFY2(ui.tree().hasFocus(), pane);
        }
    }

    void aTableGetsMostOfTheWidth() {
        test::WindowFixture ui;
        ui.openSample("train.tfrecord");
        const int usual = ui.tree().width();
        ui.press(Qt::CTRL | Qt::SHIFT | Qt::Key_F);
        QCOMPARE(QApplication::focusWidget()->objectName(), "tableFilter");
        QVERIFY(ui.tree().width() < ui.window().width() / 2);
        QVERIFY(ui.tree().isColumnHidden(2));
        ui.trigger("pane.value");
        QCOMPARE(ui.tree().width(), usual);
        QVERIFY(!ui.tree().isColumnHidden(2));
    }

    void remembersTheLayoutUntilItIsReset() {
        QSize usual;
        QSize chosen;
        {
            test::WindowFixture ui;
            ui.openSample("model.ckpt.meta");
            usual = ui.tree().size();
            ui.trigger("pane.hex");
            ui.trigger("pane.problems");
            dragSideHandle(ui, -150);
            chosen = ui.tree().size();
            QVERIFY(chosen.width() < usual.width() - 100);
            QVERIFY(ui.window().close());
        }
        test::WindowFixture ui(test::WindowFixture::Start::Again);
        ui.openSample("model.ckpt.meta");
        QVERIFY(ui.find<QWidget>("hexView") && ui.find<QWidget>("problemList"));
        QVERIFY(std::abs(ui.tree().width() - chosen.width()) <= 2);
        QCOMPARE(ui.tree().height(), chosen.height());
        ui.trigger("view.resetLayout");
        QCOMPARE(ui.tree().size(), usual);
    }

    void keepsTheLayoutThatTheFirstReleaseStored() {
        const test::WindowFixture clearsTheSettings;
        // Sizes of 300 and 900 across, and of 400 and 400 down.
        const auto state = [](const char* sizes, const char* orientation) {
            return QByteArray::fromHex(QByteArray("000000ff 00000001 00000002") + sizes + "00 ffffffff 01" +
                                       orientation + "00");
        };
        Settings().setValue("layout/across", state("0000012c 00000384", "00000001"));
        Settings().setValue("layout/down", state("00000190 00000190", "00000002"));
        Settings().setValue("layout/bottom", "problems");
        test::WindowFixture ui(test::WindowFixture::Start::Again);
        ui.openSample("model.ckpt.meta");
        const QWidget& across = *ui.tree().parentWidget()->parentWidget();
        QVERIFY(std::abs(ui.tree().width() - across.width() / 4) <= 8);
        QVERIFY(std::abs(across.height() - across.parentWidget()->height() / 2) <= 8);
    }

    void keepsTheCurrentRowAndItsChildrenInSight() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        ui.goTo("graph_def.node[0]");
        ui.press(Qt::Key_PageDown);
        ui.trigger("view.bottomPanel");
        const QTreeView& tree = ui.tree();
        const QModelIndex row = tree.currentIndex();
        QVERIFY(isInSight(tree, row));
        ui.press(Qt::Key_Right);
        QVERIFY(isInSight(tree, row));
        QVERIFY(isInSight(tree, tree.model()->index(tree.model()->rowCount(row) - 1, 0, row)));
    }

    void theFirstArrowSelectsTheFirstRow() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        ui.press(Qt::Key_Down);
        QCOMPARE(ui.session().current().path(), "meta_info_def");
    }

    void makesRoomForDeepNames() {
        test::WindowFixture ui;
        const QByteArray nested =
            QByteArray("nested_type {").repeated(8) + "name: 'deep'" + QByteArray(8, '}');
        ui.openBytes("deep.txtpb",
                     "# proto-message: google.protobuf.DescriptorProto\n" + nested.toStdString());
        const int usual = ui.tree().columnWidth(0);
        ui.goTo(QString("nested_type[0].").repeated(8) + "name");
        QVERIFY(ui.tree().columnWidth(0) > usual);
    }
};

PG_TEST_SUITE(LayoutTest)

} // namespace pg

#include "layout_test.moc"
