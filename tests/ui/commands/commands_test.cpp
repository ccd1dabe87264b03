#include "proto/document/edit/clipping.h"
#include "proto/syntax/framing.h"
#include "tests/ui/support/window_fixture.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QTreeView>

namespace pg {

class CommandsTest : public QObject {
    Q_OBJECT

    static void openNode(test::WindowFixture& ui, const QString& name, const std::string& fields) {
        ui.openBytes(name, "# proto-message: tensorflow.NodeDef\n" + fields);
    }

    /// The document's text on one line, without its header.
    static QString textOf(const test::WindowFixture& ui) {
        return QString::fromStdString(ui.session().root().snapshot().bytes().toString())
            .section('\n', 1)
            .simplified();
    }

    static constexpr const char* threeInputs = "name: \"n\"\ninput: \"a\"\ninput: \"b\"\ninput: \"c\"\n";

private Q_SLOTS:
    void reordersDuplicatesAndDeletesElements() {
        test::WindowFixture ui;
        openNode(ui, "node.txtpb", threeInputs);
        ui.goTo("input[0]");
        ui.press(Qt::ALT | Qt::Key_Down);
        ui.press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(textOf(ui), R"(name: "n" input: "b" input: "c" input: "a")");
        QCOMPARE(ui.cell(0), "2");
        ui.press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(ui.cell(0), "3");
        ui.answerByTyping("0");
        ui.trigger("edit.moveTo");
        QCOMPARE(textOf(ui), R"(name: "n" input: "a" input: "b" input: "c" input: "a")");

        ui.press(Qt::Key_Down);
        ui.press(Qt::SHIFT | Qt::Key_Down);
        ui.press(Qt::Key_Delete);
        QCOMPARE(textOf(ui), R"(name: "n" input: "a" input: "a")");
        QCOMPARE(ui.session().current().path(), "input[1]");
        ui.press(QKeySequence::Undo);
        QCOMPARE(ui.session().root().child("input").count(), 4);
    }

    void addsRenamesAndRefusesKeys() {
        test::WindowFixture ui;
        openNode(ui, "node.txtpb", "name: \"n\"\nattr { key: \"T\" value { i: 1 } }\n");
        ui.goTo("attr");
        ui.press(Qt::CTRL | Qt::Key_Return);
        ui.type("T");
        ui.press(Qt::Key_Return);
        QVERIFY(ui.find<QLabel>("refusal"));
        ui.type("2");
        ui.press(Qt::Key_Return);
        QCOMPARE(ui.session().current().path(), R"(attr["T2"])");

        ui.answerByTyping("b");
        ui.press(Qt::CTRL | Qt::Key_I);
        ui.type("true");
        ui.press(Qt::Key_Return);
        QCOMPARE(ui.session().currentValue().path(), R"(attr["T2"].b)");
        QCOMPARE(ui.session().currentValue().integer(), 1);
    }

    void buildsANewMessage() {
        test::WindowFixture ui;
        ui.answerByTyping("SaverDef");
        ui.press(QKeySequence::New);
        ui.answerByTyping("max_to");
        ui.press(Qt::CTRL | Qt::Key_I);
        ui.type("99999999999");
        ui.press(Qt::Key_Return);
        QVERIFY(ui.find<QLabel>("refusal"));
        ui.press(QKeySequence::SelectAll);
        ui.type("3");
        // Saving takes what is being typed.
        ui.answerFileDialog(ui.pathFor("saver.binpb"));
        ui.press(QKeySequence::Save);
        QCOMPARE(test::toHex(test::readFile(ui.pathFor("saver.binpb"))), "20 03");
    }

    void addsFieldsWithoutASchema() {
        test::WindowFixture ui;
        ui.answerByTyping("No schema");
        ui.press(QKeySequence::New);
        ui.answerByTyping("2");
        ui.answerByTyping("int64");
        ui.press(Qt::CTRL | Qt::Key_I);
        ui.type("150");
        ui.press(Qt::Key_Return);
        QCOMPARE(test::toHex(ui.session().root().snapshot().bytes().toString()), "10 96 01");
    }

    void showsSetsAndClearsUnsetFields() {
        test::WindowFixture ui;
        openNode(ui, "node.txtpb", "name: \"n\"\n");
        ui.press(Qt::CTRL | Qt::SHIFT | Qt::Key_U);
        ui.setValue("op", "Add");
        QCOMPARE(textOf(ui), R"(name: "n" op: "Add")");
        ui.press(Qt::Key_Delete);
        QCOMPARE(textOf(ui), R"(name: "n")");
        QCOMPARE(ui.cell(0), "op");
        QCOMPARE(ui.tree().currentIndex().data(Qt::AccessibleDescriptionRole).toString(), "not set");
    }

    void cutsAndPastesBetweenTabs() {
        test::WindowFixture ui;
        openNode(ui, "one.txtpb", threeInputs);
        ui.goTo("input[1]");
        ui.press(QKeySequence::Cut);
        QCOMPARE(QApplication::clipboard()->text(), "b");
        QCOMPARE(textOf(ui), R"(name: "n" input: "a" input: "c")");
        openNode(ui, "two.txtpb", "name: \"m\"\ninput: \"x\"\n");
        ui.goTo("input");
        ui.press(QKeySequence::Paste);
        QCOMPARE(textOf(ui), R"(name: "m" input: "x" input: "b")");
    }

    void savesAMessageAndReplacesItFromTheFile() {
        test::WindowFixture ui;
        const std::string original = test::readFile(ui.openSample("model.ckpt.meta"));
        ui.goTo("saver_def");
        ui.answerFileDialog(ui.pathFor("saver.binpb"));
        ui.trigger("edit.saveMessage");
        ui.setValue("saver_def.max_to_keep", "1000");
        ui.goTo("saver_def");
        ui.answerFileDialog(ui.pathFor("saver.binpb"));
        ui.trigger("edit.replaceFromFile");
        QVERIFY(ui.save() == original);
    }

    void savesRecordsAsANewStream() {
        test::WindowFixture ui;
        const std::string original = test::readFile(ui.openSample("train.tfrecord"));
        ui.answerByTyping("3");
        ui.press(Qt::CTRL | Qt::Key_J);
        const Offset begin = ui.session().current().range().begin;
        ui.press(Qt::SHIFT | Qt::Key_Down);
        QCOMPARE(ui.cell(0), "4");
        const Offset end = ui.session().current().range().end;
        ui.answerFileDialog(ui.pathFor("two.tfrecord"));
        ui.trigger("edit.saveRecords");
        QVERIFY(test::readFile(ui.pathFor("two.tfrecord")) == original.substr(begin, end - begin));
    }

    void insertsAndAddsRecords() {
        const auto shardOf = [](std::initializer_list<const char*> records) {
            std::string shard;
            for (const char* hex : records)
                shard += Framing::of(Syntax::TfRecord).frame(Rope(test::fromHex(hex)).span());
            return shard;
        };
        test::WindowFixture ui;
        ui.openBytes("numbers.tfrecord", shardOf({"38 01", "38 02"}));
        ui.goTo("[1]");
        ui.press(Qt::CTRL | Qt::SHIFT | Qt::Key_Return);
        QCOMPARE(ui.session().current().path(), "[1]");
        QCOMPARE(ui.save(), shardOf({"38 01", "", "38 02"}));
        ui.press(Qt::Key_Escape);
        ui.clickButton("Add Record");
        QCOMPARE(ui.save(), shardOf({"38 01", "", "38 02", ""}));
        ui.press(QKeySequence::Undo);
        ui.press(QKeySequence::Undo);
        QCOMPARE(ui.save(), shardOf({"38 01", "38 02"}));
    }

    void addsToTheListThatAnAttributeShows() {
        test::WindowFixture ui;
        openNode(ui, "node.txtpb", "attr { key: \"k\" value { list { i: [1, 2] } } }\n");
        ui.goTo("attr[\"k\"]");
        ui.clickButton("Add Element");
        ui.type("3");
        ui.press(Qt::Key_Return);
        QCOMPARE(textOf(ui), "attr { key: \"k\" value { list { i: [1, 2, 3] } } }");
    }

    void offersWhatAppliesInTheContextMenuAndThePalette() {
        test::WindowFixture ui;
        openNode(ui, "node.txtpb", threeInputs);
        ui.goTo("input[0]");
        QStringList offered;
        ui.onDialog([&](QWidget& menu) {
            for (const QAction* action : menu.actions())
                offered << action->objectName();
            menu.close();
        });
        QContextMenuEvent event(QContextMenuEvent::Mouse, {5, 5}, {5, 5});
        QApplication::sendEvent(ui.tree().viewport(), &event);
        ui.settle();
        QVERIFY(offered.contains("edit.moveDown"));
        QVERIFY(!offered.contains("edit.moveUp"));

        ui.answerByTyping("move down");
        ui.press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
        QCOMPARE(textOf(ui), R"(name: "n" input: "b" input: "a" input: "c")");
    }

    void expandsEverythingWhenNothingIsSelected() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        ui.trigger("view.expandAll");
        const QAbstractItemModel& model = *ui.tree().model();
        QVERIFY(ui.tree().isExpanded(model.index(model.rowCount() - 1, 0)));
    }

    void leavesTheTreeAloneWhileTextIsSelectedElsewhere() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        ui.goTo("saver_def");
        ui.trigger("pane.value");
        ui.press(QKeySequence::SelectAll);
        ui.trigger("edit.cut");
        QVERIFY(!ui.session().isModified());
        ui.trigger("edit.copy");
        QVERIFY(QGuiApplication::clipboard()->text().contains("max_to_keep"));
        QVERIFY(!QGuiApplication::clipboard()->mimeData()->hasFormat(clippingMimeType));
    }

    void givesNoTwoCommandsTheSameKeysOrName() {
        const test::WindowFixture ui;
        QMap<QString, QString> owners;
        for (const QAction* action : ui.workspace().action("file.open")->parent()->findChildren<QAction*>()) {
            QStringList claims{action->objectName()};
            for (const QKeySequence& keys : action->shortcuts())
                claims << keys.toString();
            for (const QString& claim : claims) {
                QVERIFY2(!owners.contains(claim),
                         qPrintable(claim + ": " + owners[claim] + ", " + action->objectName()));
                owners[claim] = action->objectName();
            }
        }
    }
};

PG_TEST_SUITE(CommandsTest)

} // namespace pg

#include "commands_test.moc"
