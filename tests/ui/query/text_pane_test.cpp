#include "tests/ui/query/query_fixture.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace pg::test {

class TextPaneTest : public QObject {
    Q_OBJECT

    static QPlainTextEdit& openPane(QueryFixture& f, const QString& path) {
        f.goTo(path);
        f.trigger("pane.text");
        return *f.find<QPlainTextEdit>("messageText");
    }

    static void retype(QueryFixture& f, QPlainTextEdit& box, const QString& before, const QString& after) {
        f.click(&box);
        box.moveCursor(QTextCursor::Start);
        QVERIFY(box.find(before, QTextDocument::FindCaseSensitively));
        f.type(after);
    }

private Q_SLOTS:
    void editsAFilesOwnSource() {
        const std::string config = "# top\r\nembeddings {\r\n    # which\r\n    tensor_name: 'a'  # kept\r\n "
                                   "   tensor_shape: 0x10\r\n}\r\n";
        QueryFixture f;
        f.openBytes("projector_config.pbtxt", config);
        QPlainTextEdit& box = openPane(f, "embeddings[0].tensor_name");
        QCOMPARE(box.toPlainText(), "# which\ntensor_name: 'a'  # kept\ntensor_shape: 0x10\n");
        retype(f, box, "0x10", "oops");
        f.press(Qt::CTRL | Qt::Key_Return);
        QVERIFY2(f.label("textStatus").startsWith("Line 3"), qPrintable(f.label("textStatus")));
        QCOMPARE(box.textCursor().blockNumber(), 2);
        QCOMPARE(f.save(), config);
        QVERIFY(f.noticeText().contains("Text pane"));

        retype(f, box, "oops", "32");
        f.clickButton("Apply");
        QCOMPARE(f.save().c_str(), QString::fromStdString(config).replace("0x10", "32"));
    }

    void keepsWhatJsonCannotExpress() {
        QueryFixture f;
        const std::string node = fromHex("0a 0d 12 03 41 64 64 f8 07 81 00 0a 02 6e 31");
        f.openBytes("graph.pb", node);
        f.session().setType(f.session().interpretation()->schemas->find("tensorflow.GraphDef"));
        QPlainTextEdit& box = openPane(f, "node[0]");
        QCOMPARE(box.toPlainText(), "op: \"Add\"\n127: 1\nname: \"n1\"\n");
        QTest::keyClick(f.find<QComboBox>("textForm"), Qt::Key_Down);
        f.settle();
        retype(f, box, "Add", "Mul");
        f.press(Qt::CTRL | Qt::Key_Return);
        QCOMPARE(toHex(f.save()), toHex(fromHex("0a 0d 12 03 4d 75 6c f8 07 81 00 0a 02 6e 31")));
    }

    void closingAsksAboutADraft() {
        QueryFixture f;
        f.openSample("projector_config.pbtxt");
        retype(f, openPane(f, "embeddings[0].sprite"), "sprite.png", "other.png");
        f.answerQuestion("Cancel");
        f.trigger("file.close");
        QCOMPARE(f.workspace().sessions().size(), 1U);
    }

    void forgetsTheDraftOfAClosedTab() {
        QueryFixture f;
        f.openSample("projector_config.pbtxt");
        retype(f, openPane(f, "embeddings[0].sprite"), "sprite.png", "other.png");
        f.answerQuestion("Don't Save");
        f.trigger("file.close");
        f.openSample("projector_config.pbtxt");
        QVERIFY(!openPane(f, "embeddings[0].sprite").toPlainText().contains("other.png"));
        QVERIFY(!f.session().hasDraft());
    }

    void finishesApplyingBehindAnotherTab() {
        QueryFixture f;
        f.openSample("constants.pb");
        DocumentSession& other = f.session();
        f.openSample("projector_config.pbtxt");
        const DocumentSession& edited = f.session();
        QPlainTextEdit& box = openPane(f, "embeddings[0].sprite");
        retype(f, box, "sprite.png", "other.png");
        for (QPushButton* button : box.parent()->findChildren<QPushButton*>()) {
            if (button->text() == "Apply")
                button->click();
        }
        QVERIFY(box.isReadOnly());
        f.workspace().setCurrent(&other);
        f.workspace().showPane("text");
        f.settle();
        QVERIFY(edited.isModified());
        QVERIFY(!edited.hasDraft());
    }

    void keepsADraftWhileTheUserLooksElsewhere() {
        QueryFixture f;
        f.openSample("projector_config.pbtxt");
        DocumentSession& first = f.session();
        QPlainTextEdit& box = openPane(f, "embeddings[0].sprite");
        retype(f, box, "sprite.png", "other.png");
        f.goTo("model_checkpoint_path");
        f.openSample("constants.pb");
        QVERIFY(!box.toPlainText().contains("other.png"));
        f.workspace().setCurrent(&first);
        f.settle();
        f.clickButton("Apply");
        QCOMPARE(f.valueAt("embeddings[0].sprite.image_path"), "other.png");
    }
};

PG_TEST_SUITE(TextPaneTest)

} // namespace pg::test

#include "text_pane_test.moc"
