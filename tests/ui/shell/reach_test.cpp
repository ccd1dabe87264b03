#include "tests/ui/support/window_fixture.h"
#include "ui/common/menu_text.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QAccessible>
#include <QApplication>
#include <QDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QMenuBar>
#include <QTabBar>
#include <QTreeWidget>

namespace pg {

/// Everything can be reached by name, by keys and through a screen reader.
class ReachTest : public QObject {
    Q_OBJECT

    /// Each command under its way through the menus.
    static void collect(const QWidget& menu, const QString& way, QMap<QString, QAction*>& commands) {
        for (QAction* action : menu.actions()) {
            const QString name = way + withoutMnemonic(action->text());
            if (const QMenu* inner = action->menu())
                collect(*inner, name + " › ", commands);
            else if (!action->isSeparator())
                commands[name] = action;
        }
    }

    static QMap<QString, QAction*> menuCommands(const test::WindowFixture& ui) {
        QMap<QString, QAction*> commands;
        collect(*ui.find<QMenuBar>(), {}, commands);
        return commands;
    }

    /// Qt's own parts of a control go by the control's name.
    static QStringList namelessIn(const QWidget& window) {
        QStringList nameless;
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            const bool isInteractive = (widget->focusPolicy() & Qt::TabFocus) ||
                                       qobject_cast<QAbstractButton*>(widget) ||
                                       qobject_cast<QAbstractItemView*>(widget);
            const bool isQtPart =
                qobject_cast<QHeaderView*>(widget) || widget->inherits("QTableCornerButton") ||
                qobject_cast<QLineEdit*>(widget->parent()) || widget->objectName().startsWith("qt_");
            if (!widget->isVisible() || !isInteractive || isQtPart || widget->focusProxy())
                continue;
            if (QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
                nameless << QStringLiteral("%1 '%2' in %3")
                                .arg(widget->metaObject()->className(), widget->objectName(),
                                     widget->parent()->metaObject()->className());
        }
        return nameless;
    }

    static QStringList namelessInEveryViewer(test::WindowFixture& ui) {
        ui.trigger("pane.value");
        QStringList nameless = namelessIn(ui.window());
        auto* viewers = ui.find<QTabBar>("valueViewers");
        for (int tab = 0; viewers && tab < viewers->count(); ++tab) {
            viewers->setCurrentIndex(tab);
            ui.settle();
            nameless << namelessIn(ui.window());
        }
        return nameless;
    }

private Q_SLOTS:
    void thePaletteFindsEveryCommandOfTheMenus() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        const QMap<QString, QAction*> commands = menuCommands(ui);
        QVERIFY(commands.size() > 80);
        QStringList missed;
        ui.onDialog([&](QWidget& palette) {
            QAbstractItemModel* offers = palette.findChild<QListView*>()->model();
            for (const auto& [name, action] : commands.asKeyValueRange()) {
                palette.findChild<QLineEdit*>()->setText(name);
                const QModelIndexList found =
                    offers->match(offers->index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchExactly);
                if (found.isEmpty() || found[0].flags().testFlag(Qt::ItemIsEnabled) != action->isEnabled())
                    missed << name;
            }
            const QAbstractItemModelTester tester(offers);
            palette.close();
        });
        ui.press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
        QCOMPARE(missed.join(", "), "");
    }

    void thePalettePrefersACommandsOwnName() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        ui.answerByTyping("hex");
        ui.press(Qt::CTRL | Qt::Key_P);
        QVERIFY(ui.find<QWidget>("hexView"));
    }

    void thePaletteDoesNotRunWhatDoesNotApply() {
        test::WindowFixture ui;
        bool stayedOpen = false;
        ui.onDialog([&](QWidget& palette) {
            QTest::keyClicks(palette.findChild<QLineEdit*>(), "Close Tab");
            QTest::keyClick(palette.findChild<QLineEdit*>(), Qt::Key_Return);
            stayedOpen = palette.isVisible();
            palette.close();
        });
        ui.press(Qt::CTRL | Qt::Key_P);
        QVERIFY(stayedOpen);
    }

    void thePalettePressesANoticesButton() {
        test::WindowFixture ui;
        ui.openSample("projector_config.pbtxt");
        ui.goTo("embeddings[0].bookmarks_path");
        ui.answerByTyping("add it");
        ui.press(Qt::CTRL | Qt::Key_P);
        QCOMPARE(ui.cell(0), "bookmarks_path");
    }

    void everyShortcutIsListedAndHasOneMeaning() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        ui.press(Qt::Key_F1);
        const auto* list = ui.find<QTreeWidget>("shortcutList");
        QSet<QKeySequence> taken;
        for (const QAction* action : menuCommands(ui)) {
            for (const QKeySequence& keys : action->shortcuts()) {
                const QString text = keys.toString(QKeySequence::NativeText);
                QVERIFY2(!taken.contains(keys), qPrintable(text));
                QVERIFY2(!list->findItems(text, Qt::MatchContains | Qt::MatchRecursive, 1).isEmpty(),
                         qPrintable(text));
                taken.insert(keys);
            }
        }
        QTest::keyClicks(list->parent()->findChild<QLineEdit*>(), "duplicate");
        QCOMPARE(list->topLevelItemCount(), 1);
        QCOMPARE(list->topLevelItem(0)->childCount(), 1);
    }

    void everyControlOfThePanesHasAName() {
        test::WindowFixture ui;
        QStringList nameless = namelessIn(ui.window());
        ui.openSample("model.ckpt.meta");
        for (const char* path : {"saver_def.version", "saver_def.sharded", "saver_def.restore_op_name",
                                 "graph_def.node[-1].attr[\"tensor\"]", "graph_def.node[3]"}) {
            ui.goTo(path);
            nameless << namelessInEveryViewer(ui);
        }
        for (const QAction* action : menuCommands(ui)) {
            if (action->objectName().startsWith("pane.")) {
                ui.trigger(action->objectName());
                nameless << namelessIn(ui.window());
            }
        }
        ui.openSample("train.tfrecord");
        ui.goTo("[0].features.feature[\"image/encoded\"]");
        nameless << namelessInEveryViewer(ui);
        ui.openSample("events.out.tfevents.1700000000.host.1.0.v2");
        nameless << namelessInEveryViewer(ui);
        ui.openBytes("unknown.bin", test::fromHex("0a 02 68 69 10 03"));
        ui.goTo("1");
        nameless << namelessInEveryViewer(ui);
        ui.press(Qt::Key_F6);
        ui.press(Qt::Key_F2);
        nameless << namelessIn(ui.window());
        nameless.removeDuplicates();
        QVERIFY2(nameless.isEmpty(), qPrintable(nameless.join('\n')));
    }

    void everyControlOfTheDialogsHasAName() {
        test::WindowFixture ui;
        ui.openBytes("unknown.bin", test::fromHex("0a 02 68 69 10 03"));
        ui.goTo("1");
        QStringList nameless;
        for (const char* id :
             {"view.commands", "schema.chooseType", "edit.nameField", "edit.changeMatches"}) {
            ui.onDialog([&](QWidget& dialog) {
                nameless << namelessIn(dialog);
                dialog.close();
            });
            ui.trigger(id);
        }
        for (const char* id : {"schema.library", "schema.browse", "help.shortcuts", "help.log"})
            ui.trigger(id);
        nameless << namelessIn(ui.window());
        QVERIFY2(nameless.isEmpty(), qPrintable(nameless.join('\n')));
    }
};

PG_TEST_SUITE(ReachTest)

} // namespace pg

#include "reach_test.moc"
