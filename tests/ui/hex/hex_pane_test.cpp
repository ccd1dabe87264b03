#include "tests/ui/support/window_fixture.h"
#include "ui/hex/hex_view.h"

#include <QApplication>
#include <QClipboard>
#include <QScrollBar>

namespace pg {

class HexPaneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void selectionFollowsBothWays() {
        test::WindowFixture window;
        window.openBytes("data.pb", test::fromHex("08 96 01 1a 06 12 02 68 69 28 07"));
        window.trigger("pane.hex");
        window.goTo("3.2");
        auto* view = window.find<HexView>("hexView");
        QCOMPARE(view->selection(), (Range{5, 9}));
        QCOMPARE(view->parts().front(), (BytePart{{0, 1}, BytePart::Role::Tag}));

        view->setFocus();
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->centerOf(1));
        window.settle();
        QCOMPARE(window.session().current().path(), "1");
        QCOMPARE(view->selection(), (Range{0, 3}));
        window.press(Qt::CTRL | Qt::Key_End);
        QCOMPARE(window.session().current().path(), "3.5");

        window.press(Qt::SHIFT | Qt::Key_Left);
        window.press(Qt::SHIFT | Qt::Key_Left);
        window.press(QKeySequence::Copy);
        QCOMPARE(QApplication::clipboard()->text(), "69 28 07");

        window.setValue("1", "1");
        QCOMPARE(view->bytes().size(), 10);
        QCOMPARE(view->selection(), (Range{0, 2}));
    }

    void reachesEveryRowOfAHundredGigabytes() {
        const Rope piece(std::string(10'000'000, 'x'));
        HexView view;
        view.setBytes(Rope().spliced(std::vector<Splice>(10'000, {{}, {}, piece})));
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));

        view.verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
        QCOMPARE(view.visibleRange().end, 100'000'000'000);
        view.moveCursor(50'000'000'001);
        QVERIFY(view.visibleRange().contains(50'000'000'001));
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.centerOf(50'000'000'002));
        QCOMPARE(view.cursorOffset(), 50'000'000'002);
    }
};

PG_TEST_SUITE(HexPaneTest)

} // namespace pg

#include "hex_pane_test.moc"
