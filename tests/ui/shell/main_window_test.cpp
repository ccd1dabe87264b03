#include "tests/ui/support/window_fixture.h"
#include "ui/shell/single_instance.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QCompleter>
#include <QFileOpenEvent>
#include <QLineEdit>
#include <QSignalSpy>
#include <QThread>
#include <QToolButton>
#include <QTreeView>

namespace pg {

class MainWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void opensFromTheWelcomePage() {
        test::WindowFixture ui;
        ui.clickButton("Checkpoint graph");
        QCOMPARE(ui.session().interpretation()->type->fullName(), "tensorflow.MetaGraphDef");
        ui.press(Qt::CTRL | Qt::Key_W);
        QVERIFY(ui.workspace().sessions().empty());
        ui.clickButton("model.ckpt.meta");
        QCOMPARE(ui.session().title(), "model.ckpt.meta");
    }

    void opensAFileOnceHoweverItArrives() {
        test::WindowFixture ui;
        const QString first = ui.openSample("model.ckpt.meta");
        ui.answerFileDialog(ui.copyIn(test::projectPath("resources/samples/constants.pb")));
        ui.press(QKeySequence::Open);
        QCOMPARE(ui.session().title(), "constants.pb");
        QFileOpenEvent fromFinder(first);
        QApplication::sendEvent(qApp, &fromFinder);
        ui.settle();
        QCOMPARE(ui.session().path(), first);
        QCOMPARE(ui.workspace().sessions().size(), 2U);
    }

    void saysWhyAFileDoesNotOpen() {
        test::WindowFixture ui;
        ui.drop({ui.pathFor("missing.pb")});
        QVERIFY(ui.noticeText().contains("missing.pb"));
        QVERIFY(ui.find<QWidget>("welcome"));
    }

    void asksBeforeClosingUnsavedWork() {
        test::WindowFixture ui;
        const QString path = ui.openSample("projector_config.pbtxt");
        ui.setValue("model_checkpoint_path", "kept");
        ui.answerQuestion("Cancel");
        QVERIFY(!ui.window().close());
        ui.settle();
        ui.answerQuestion("Save");
        ui.press(Qt::CTRL | Qt::Key_W);
        QVERIFY(ui.workspace().sessions().empty());

        ui.drop({path});
        ui.setValue("model_checkpoint_path", "dropped");
        ui.answerQuestion("Don't Save");
        QVERIFY(ui.window().close());
        QVERIFY(test::readFile(path).starts_with("model_checkpoint_path: \"kept\""));
    }

    void closesNoTabUnderADialog() {
        test::WindowFixture ui;
        ui.openSample("projector_config.pbtxt");
        ui.setValue("model_checkpoint_path", "kept");
        ui.answerQuestion("Save");
        ui.workspace().action("file.close")->trigger();
        bool stayedOpen = false;
        ui.onDialog([&](QWidget& picker) {
            ui.settle();
            stayedOpen = !ui.workspace().sessions().empty();
            picker.close();
        });
        ui.workspace().action("schema.chooseType")->trigger();
        QVERIFY(stayedOpen);
        QTRY_VERIFY(ui.workspace().sessions().empty());
    }

    void quitsOnlyOnceAnExportIsWritten() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        ui.goTo("saver_def");
        ui.answerFileDialog(ui.pathFor("saver.pb"));
        ui.workspace().action("edit.saveMessage")->trigger();
        QVERIFY(!ui.window().close());
        QTRY_VERIFY(!ui.window().isVisible());
        QCOMPARE(test::readFile(ui.pathFor("saver.pb")).size(), 60U);
    }

    void asksOnceForEachTabWhenQuitting() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        ui.setValue("saver_def.max_to_keep", "9");
        const QString path = ui.openSample("projector_config.pbtxt");
        ui.setValue("model_checkpoint_path", "kept");
        ui.answerQuestion("Don't Save");
        ui.answerQuestion("Save");
        ui.press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(!ui.window().isVisible());
        QVERIFY(test::readFile(path).starts_with("model_checkpoint_path: \"kept\""));
    }

    void offersToAddWhatAPathNames() {
        test::WindowFixture ui;
        ui.openSample("projector_config.pbtxt");
        ui.goTo("embeddings[0].bookmarks_path");
        ui.clickButton("Add It");
        QCOMPARE(ui.cell(0), "bookmarks_path");
    }

    void asksBeforeAConversionLosesSomething() {
        test::WindowFixture ui;
        const std::string graph = test::readFile(test::projectPath("resources/samples/model.ckpt.meta"));
        ui.openBytes("newer.meta", graph + test::fromHex("f8 07 01"));
        const QString text = ui.pathFor("newer.pbtxt");
        for (const bool agrees : {false, true}) {
            ui.answerFileDialog(text);
            ui.answerQuestion(agrees ? "Save Anyway" : "Cancel");
            ui.trigger("file.saveAs");
            QCOMPARE(QFile::exists(text), agrees);
        }
        // The tab keeps what was left out, and the Hex pane says that it is not the file.
        QVERIFY(ui.session().root().child("127"));
        ui.trigger("pane.hex");
        QVERIFY(ui.find<QWidget>("hexForm"));
    }

    void showsTheFileThatAConversionWrote() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        ui.setValue("saver_def.max_to_keep", "9");
        for (const char* name : {"graph.pbtxt", "graph.binpb"}) {
            ui.answerFileDialog(ui.pathFor(name));
            ui.trigger("file.saveAs");
            QCOMPARE(ui.session().root().snapshot().bytes().toString(), test::readFile(ui.pathFor(name)));
            QCOMPARE(ui.session().current().path(), "saver_def.max_to_keep");
            QVERIFY(!ui.session().isModified());
        }
    }

    void pastesOnTheWelcomePage() {
        test::WindowFixture ui;
        QApplication::clipboard()->setText("08 96 01 12 02 68 69");
        ui.press(QKeySequence::Paste);
        QCOMPARE(ui.session().root().child("1").integer(), 150);
    }

    void asksBeforeReformattingJson() {
        test::WindowFixture ui;
        const std::string json =
            R"({ "modelCheckpointPath" : "a", "embeddings": [{"tensorName": "w", "metadataPath": "m"}] })";
        ui.openBytes("projector_config.json", json);
        QCOMPARE(ui.save(), json);
        ui.setValue("model_checkpoint_path", "changed");
        ui.answerQuestion("Cancel");
        QCOMPARE(ui.save(), json);
        ui.answerQuestion("Reformat and Save");
        QVERIFY(ui.save().find("\"changed\"") != std::string::npos);
    }

    void changesTheTypeAndKeepsEditsAndPlace() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        ui.setValue("saver_def.max_to_keep", "9");
        ui.answerByTyping("No schema");
        ui.click(ui.find<QToolButton>("typeSelector"));
        QCOMPARE(ui.session().current().path(), "3.4");
        QCOMPARE(ui.cell(1), "9");
        ui.answerByTyping("MetaGraphDef");
        ui.press(Qt::CTRL | Qt::Key_T);
        QCOMPARE(ui.session().current().path(), "saver_def.max_to_keep");
        QVERIFY(ui.session().canUndo());
    }

    void completesPathsAndGoesBack() {
        test::WindowFixture ui;
        ui.openSample("model.ckpt.meta");
        ui.goTo("saver_def.sharded");
        ui.goTo("graph_def.node[-1].name");
        ui.press(Qt::ALT | Qt::Key_Left);
        auto* bar = ui.find<QLineEdit>("pathBar");
        QCOMPARE(bar->text(), "saver_def.sharded");

        ui.press(Qt::CTRL | Qt::Key_L);
        ui.type("saver_def.max");
        QCOMPARE(bar->completer()->currentCompletion(), "saver_def.max_to_keep");
        QTest::keyClick(bar, Qt::Key_Return);
        QVERIFY(ui.noticeText().contains("saver_def.max"));
    }

    void remembersTabsAndPlaces() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("kept.meta");
        test::writeFile(path, test::readFile(test::projectPath("resources/samples/model.ckpt.meta")));
        {
            test::WindowFixture ui;
            ui.drop({path});
            ui.goTo("saver_def.version");
            QVERIFY(ui.window().close());
        }
        const test::WindowFixture ui(test::WindowFixture::Start::Again);
        QCOMPARE(ui.session().path(), path);
        QCOMPARE(ui.cell(0), "version");
    }

    void changesThemeAndFont() {
        test::WindowFixture ui;
        ui.openSample("projector_config.pbtxt");
        ui.trigger("view.theme.dark");
        QVERIFY(ui.tree().palette().color(QPalette::Base).lightness() < 64);
        ui.trigger("view.theme.light");
        QVERIFY(ui.tree().palette().color(QPalette::Base).lightness() > 192);
        const auto rowHeight = [&] { return ui.tree().visualRect(ui.tree().model()->index(0, 0)).height(); };
        const int normal = rowHeight();
        ui.press(Qt::CTRL | Qt::Key_Equal);
        ui.press(Qt::CTRL | Qt::Key_Equal);
        QVERIFY(rowHeight() > normal);
        ui.press(Qt::CTRL | Qt::Key_0);
        QCOMPARE(rowHeight(), normal);
    }

    void cancelsAJobFromTheStatusBar() {
        const test::WindowFixture ui;
        Job job;
        bool hasEnded = false;
        const auto work = [](Progress& progress) {
            while (!progress.isCancelled())
                QThread::msleep(1);
            return true;
        };
        job.start("Waiting", work, [&](bool) { hasEnded = true; });
        QTRY_VERIFY(ui.find<QToolButton>("cancelJob"));
        QTest::mouseClick(ui.find<QToolButton>("cancelJob"), Qt::LeftButton);
        QTRY_VERIFY(hasEnded);
    }

    void deliversOnlyTheLatestRunOfALivingJob() {
        QStringList delivered;
        const auto start = [&](Job& job, const QString& name) {
            const auto work = [&delivered, name](Progress&, const Job::Post& post) {
                post([&delivered, name] { delivered << "part of " + name; });
                return name;
            };
            job.start({}, work, [&](const QString& result) { delivered << result; });
        };
        Job job;
        start(job, "old");
        start(job, "new");
        start(*std::make_unique<Job>(), "gone");
        QTRY_VERIFY(JobBoard::instance().runs().empty());
        QCOMPARE(delivered, QStringList({"part of new", "new"}));
    }

    void handsFilesToTheRunningWindow() {
        const QString name = QStringLiteral("protoglass-test-%1").arg(QCoreApplication::applicationPid());
        const QStringList paths{"/a b.pb", QStringLiteral("/é.pbtxt")};
        SingleInstance running(name);
        QVERIFY(!running.handOver(paths));
        running.listen();
        const QSignalSpy received(&running, &SingleInstance::received);
        Job second;
        bool isTaken = false;
        second.start(
            {}, [=](Progress&) { return SingleInstance(name).handOver(paths); },
            [&](bool ok) { isTaken = ok; });
        QTRY_VERIFY(isTaken);
        QCOMPARE(received.first().first().toStringList(), paths);
    }
};

PG_TEST_SUITE(MainWindowTest)

} // namespace pg

#include "main_window_test.moc"
