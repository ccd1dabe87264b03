#include "tests/ui/support/window_fixture.h"

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QRandomGenerator>
#include <QTimer>
#include <QTreeView>

namespace pg {

/// Does what a restless user would, in any order and without waiting for jobs. It is most telling under ASan.
class RandomWalkTest : public QObject {
    Q_OBJECT

    /// Everything but what leaves the window, the fixture's folder or the document's history.
    static std::vector<QAction*> actionsOf(const Workspace& workspace, const QTreeView& tree) {
        static const QStringList groups{"edit.",        "go.", "view.", "pane.", "schema.chooseType",
                                        "schema.reload"};
        std::vector<QAction*> actions;
        for (QAction* action : workspace.window()->actions() + tree.actions()) {
            const QString id = action->objectName();
            const auto isIn = [&](const QString& group) { return id.startsWith(group); };
            if (std::ranges::any_of(groups, isIn) && id != "view.commands" && !id.startsWith("view.theme"))
                actions.push_back(action);
        }
        std::ranges::sort(actions, {}, &QAction::objectName);
        return actions;
    }

    /// Takes some choice from a list, and cancels anything else.
    static void answerDialog(QRandomGenerator& random) {
        QWidget* dialog = QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                            : QApplication::activeModalWidget();
        if (!dialog)
            return;
        const bool isChoice = !qobject_cast<QFileDialog*>(dialog) && !qobject_cast<QMessageBox*>(dialog) &&
                              qobject_cast<QDialog*>(dialog);
        if (!isChoice || !dialog->focusWidget() || dialog->property("wasTried").toBool()) {
            dialog->close();
            return;
        }
        dialog->setProperty("wasTried", true);
        for (int steps = random.bounded(4); steps > 0; --steps)
            QTest::keyClick(dialog->focusWidget(), Qt::Key_Down);
        QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
    }

    static void step(test::WindowFixture& fixture, QRandomGenerator& random) {
        QTreeView& tree = fixture.tree();
        const auto typeSomething = [&] {
            static const QStringList texts{"1", "-7", "0.5", "conv", "true", "name"};
            const QString& text = texts[random.bounded(texts.size())];
            if (QWidget* focus = fixture.window().focusWidget())
                QTest::keyClicks(focus, text);
            if (QWidget* focus = fixture.window().focusWidget())
                QTest::keyClick(focus, Qt::Key_Return);
        };
        switch (random.bounded(8)) {
        case 0:
            QTest::mouseClick(tree.viewport(), Qt::LeftButton,
                              random.bounded(4) == 0 ? Qt::ShiftModifier : Qt::NoModifier,
                              {200, random.bounded(300)});
            break;
        case 1:
        case 2:
            for (int steps = 1 + random.bounded(6); steps > 0; --steps)
                QTest::keyClick(&tree, random.bounded(3) == 0 ? Qt::Key_Down : Qt::Key_Right);
            break;
        case 3: typeSomething(); break;
        default:
            std::vector<QAction*> actions = actionsOf(fixture.workspace(), tree);
            std::erase_if(actions, [](const QAction* action) { return !action->isEnabled(); });
            actions[random.bounded(static_cast<int>(actions.size()))]->trigger();
        }
        QApplication::processEvents();
    }

private Q_SLOTS:
    void leavesEveryEditUndoable_data() {
        QTest::addColumn<QString>("sample");
        for (const char* sample :
             {"model.ckpt.meta", "train.tfrecord", "projector_config.pbtxt", "constants.pb"})
            QTest::newRow(sample) << sample;
    }
    void leavesEveryEditUndoable() {
        QFETCH(QString, sample);
        const int seeds = std::max(1, qEnvironmentVariableIntValue("PROTOGLASS_TEST_SEEDS"));
        for (int seed = 0; seed < seeds; ++seed) {
            test::WindowFixture fixture;
            QRandomGenerator random(seed);
            QRandomGenerator answers(seed);
            QTimer dialogs;
            connect(&dialogs, &QTimer::timeout, this, [&] { answerDialog(answers); });
            dialogs.start(1);

            const QString path = fixture.openSample(sample);
            const std::string original = test::readFile(path);
            for (int steps = 0; steps < 120; ++steps)
                step(fixture, random);
            fixture.settle();
            fixture.workspace().focusTree();
            fixture.settle();
            while (fixture.workspace().action("edit.undo")->isEnabled())
                fixture.trigger("edit.undo");
            QVERIFY2(fixture.session().root().snapshot().bytes().toString() == original,
                     qPrintable(QString("seed %1").arg(seed)));

            // The tab goes while whatever these started is still running.
            for (int steps = 0; steps < 10; ++steps)
                step(fixture, random);
            fixture.workspace().discard(fixture.session());
            fixture.settle();
            QVERIFY(fixture.workspace().sessions().empty());
            QCOMPARE(test::readFile(path), original);
        }
    }
};

PG_TEST_SUITE(RandomWalkTest)

} // namespace pg

#include "random_walk_test.moc"
