#include "proto/document/edit/damage.h"
#include "proto/syntax/framing.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/problems/problem_watch.h"

#include <QAbstractItemModelTester>
#include <QLabel>
#include <QTreeView>

namespace pg {

class ProblemsTest : public QObject {
    Q_OBJECT

    /// Records from 0 to `count`, each a number and two strings.
    static std::string logOf(int count, Syntax framing) {
        std::string log;
        for (int i = 0; i < count; ++i) {
            const Rope record(std::string("\x08") + static_cast<char>(i + 1) +
                              "\x12\x07started\x1a\x0aworker-one");
            log += Framing::of(framing).frame(record.span());
        }
        return log;
    }

    static QString summary(const test::WindowFixture& window) {
        return window.find<QLabel>("problemSummary")->text();
    }

private Q_SLOTS:
    void salvagesATruncatedLog() {
        const std::string whole = logOf(100, Syntax::Delimited);
        const std::string cut = whole.substr(0, whole.size() - 4);
        test::WindowFixture window;
        const QString original = window.openBytes("server.log", cut);
        QCOMPARE(window.session().root().syntax(), Syntax::Delimited);
        QVERIFY(window.noticeText().contains("damaged"));

        window.clickButton("Go to the Damage");
        QVERIFY(window.session().current().path().starts_with("[99]"));
        window.goTo("[99].2");
        QCOMPARE(window.cell(1), "started");
        window.goTo("[99].3");
        QCOMPARE(window.cell(1), "worker");

        window.clickButton("Delete This Record");
        QCOMPARE(summary(window), "No problems.");
        QVERIFY(!window.noticeText().contains("damaged"));
        window.answerFileDialog(window.pathFor("whole.log"));
        window.trigger("file.saveAs");
        QCOMPARE(test::readFile(window.pathFor("whole.log")), logOf(99, Syntax::Delimited));
        QCOMPARE(test::readFile(original), cut);
    }

    void findsTheCutOfALongLogWithoutTheCheck() {
        std::string log;
        while (std::ssize(log) <= ProblemWatch::checkedAtOnce)
            log += logOf(100, Syntax::Delimited);
        test::WindowFixture window;
        connect(&window.workspace(), &Workspace::sessionAdded, this, [](DocumentSession* session) {
            ProblemWatch* watch = &ProblemWatch::of(*session);
            connect(watch, &ProblemWatch::changed, watch, [watch] {
                if (watch->state() == ProblemWatch::State::Checking)
                    watch->cancel();
            });
        });
        window.openBytes("server.log", log.substr(0, log.size() - 4));
        window.clickButton("Go to the Damage");
        QVERIFY(ProblemWatch::of(window.session()).report()->problems.empty());
        QCOMPARE(damagedPart(window.session().current()).index(), window.session().root().count() - 1);
    }

    void listsRepairsAndDeletesBadChecksums() {
        std::string shard = logOf(9, Syntax::TfRecord);
        const std::size_t recordSize = shard.size() / 9;
        for (const int record : {3, 7})
            shard[(record + 1) * recordSize - 1] ^= 1;
        test::WindowFixture window;
        window.openBytes("shard.tfrecord", shard);
        window.trigger("pane.problems");
        auto* list = window.find<QTreeView>("problemList");
        const QAbstractItemModelTester tester(list->model());
        QCOMPARE(list->model()->rowCount(), 2);

        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualRect(list->model()->index(1, 0)).center());
        window.settle();
        QCOMPARE(window.session().current().path(), "[7]");
        window.clickButton("Delete Damage");
        QCOMPARE(list->model()->rowCount(), 1);

        window.press(Qt::Key_F8);
        QCOMPARE(window.session().current().path(), "[3]");
        window.trigger("edit.repair");
        QCOMPARE(summary(window), "No problems.");
        QCOMPARE(window.save(), logOf(9, Syntax::TfRecord).erase(7 * recordSize, recordSize));
    }

    void damageIsKeptUntilItIsDeleted() {
        test::WindowFixture window;
        window.openBytes("data.pb", test::fromHex("08 01 12 02 68 69 0a"));
        window.setValue("1", "2");
        QCOMPARE(test::toHex(window.save()), "08 02 12 02 68 69 0a");
        window.press(Qt::Key_F8);
        window.trigger("edit.deleteDamage");
        QCOMPARE(test::toHex(window.save()), "08 02 12 02 68 69");
    }

    void deletingACutKeepsTheMessagesAroundIt() {
        test::WindowFixture window;
        window.openBytes("data.pb", test::fromHex("08 01 1a 09 08 02 12 05 68 69"));
        window.trigger("pane.problems");
        window.clickButton("Delete Damage");
        QCOMPARE(test::toHex(window.save()), "08 01 1a 02 08 02");
    }

    void goesToAProblemInText() {
        test::WindowFixture window;
        window.openBytes("a.pbtxt",
                         "# proto-message: tensorflow.SaverDef\nsharded: true\nmax_to_keep: five\n");
        window.trigger("pane.problems");
        QCOMPARE(window.find<QTreeView>("problemList")->model()->index(0, 1).data().toString().left(6),
                 "line 3");
        window.press(Qt::Key_F8);
        QCOMPARE(window.session().current().path(), "max_to_keep");
        window.setValue("max_to_keep", "5");
        QCOMPARE(summary(window), "No problems.");
    }
};

PG_TEST_SUITE(ProblemsTest)

} // namespace pg

#include "problems_test.moc"
