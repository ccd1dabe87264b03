#include "tests/ui/query/query_fixture.h"

#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace pg::test {

class SearchPaneTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view graph =
        "node { name: \"conv1\" op: \"Conv2D\" device: \"gpu\" } # conv\n"
        "node { name: \"relu\" op: \"Relu\" input: \"conv1\" }\n";

    static void find(QueryFixture& f, const QString& text) {
        f.openBytes("graph.pbtxt", graph);
        f.press(QKeySequence::Find);
        f.type(text);
    }

private Q_SLOTS:
    void listsHitsAsTheUserTypesAndStepsThroughThem() {
        QueryFixture f;
        find(f, "conv");
        const QTableView& hits = f.view("searchResults");
        QCOMPARE(columnTexts(hits, 0), QStringList({"node[0].name", "node[0].op", "node[1].input[0]"}));
        QVERIFY(f.session().highlight().match("CONV").hasMatch());
        f.press(Qt::Key_Return);
        f.press(Qt::Key_F3);
        QCOMPARE(f.session().current().path(), "node[0].op");
        f.press(Qt::SHIFT | Qt::Key_F3);
        f.press(Qt::SHIFT | Qt::Key_F3);
        QCOMPARE(f.label("searchStatus"), "3 of 3");

        f.clickButton("Match case");
        QCOMPARE(columnTexts(hits, 1), QStringList({"conv1", "conv1"}));
        f.goTo("node[1]");
        f.clickButton("In selection");
        QCOMPARE(columnTexts(hits, 0), QStringList("node[1].input[0]"));
        f.clickButton("Regex");
        f.enter("findBox", "(");
        QVERIFY(f.label("searchStatus").contains("not a valid regular expression"));
    }

    void theHighlightGivesUpWhereItWouldBacktrackAtLength() {
        QueryFixture f;
        find(f, "^(a+)+b|a{18}");
        f.clickButton("Regex");
        QVERIFY(f.session().highlight().match("aab").hasMatch());
        QVERIFY(!f.session().highlight().match(QString(18, 'a')).hasMatch());
    }

    void theEditKeyEditsTheHit() {
        QueryFixture f;
        find(f, "conv1");
        f.press(Qt::Key_Return);
        f.press(Qt::Key_F2);
        f.type("first");
        f.press(Qt::Key_Return);
        QCOMPARE(f.valueAt("node[0].name"), "first");
    }

    void escapeClosesThePanelOnlyIfFindOpenedIt() {
        QueryFixture f;
        find(f, "conv");
        f.press(Qt::Key_Escape);
        QVERIFY(!f.find<QWidget>("searchResults"));
        f.trigger("pane.problems");
        f.enter("findBox", "relu");
        f.press(Qt::Key_Escape);
        QVERIFY(f.find<QWidget>("searchResults"));
    }

    void replacesOneAndThenAllAfterACount() {
        QueryFixture f;
        find(f, "conv1");
        f.press(Qt::Key_Return);
        f.enter("replacement", "conv12");
        QCOMPARE(f.valueAt("node[0].name"), "conv12");
        f.trigger("edit.undo");
        QVERIFY(!f.session().isModified());

        f.click(f.find<QLineEdit>("replacement"));
        f.press(QKeySequence::SelectAll);
        f.type("first");
        f.onDialog([](QWidget& dialog) {
            const auto labels = dialog.findChildren<QLabel*>();
            const bool hasCount = std::ranges::any_of(
                labels, [](const QLabel* label) { return label->text().contains("2 values"); });
            QTest::keyClick(&dialog, Qt::Key_Return);
            QVERIFY(hasCount);
        });
        f.clickButton("Replace All");
        QCOMPARE(f.save().c_str(), QString::fromStdString(std::string(graph)).replace("conv1", "first"));
        QCOMPARE(f.label("searchStatus"), "No hits");
    }

    void setsAndDeletesWhatAPathMatches() {
        QueryFixture f;
        f.openBytes("graph.pbtxt", graph);
        const auto answer = [&](const QString& value, const QString& button) {
            f.onDialog([=](QWidget& dialog) {
                QTRY_COMPARE(dialog.findChild<QLabel*>("matchCount")->text(),
                             "Matches: 1, and 1 that are not set");
                QTest::keyClicks(dialog.findChild<QLineEdit*>("matchValue"), value);
                for (QPushButton* candidate : dialog.findChildren<QPushButton*>()) {
                    if (candidate->text() == button)
                        QTest::mouseClick(candidate, Qt::LeftButton);
                }
            });
            f.goTo("node[0].device");
            f.trigger("edit.changeMatches");
        };
        answer("cpu", "&Set All");
        QCOMPARE(f.save().c_str(), QString::fromStdString(std::string(graph)).replace("gpu", "cpu"));
        answer({}, "&Delete All");
        QCOMPARE(f.save().find("device"), std::string::npos);
    }

    void setsTheSelectedValues() {
        QueryFixture f;
        f.openSample("projector_config.pbtxt");
        f.goTo("embeddings[0].tensor_shape[0]");
        f.press(Qt::SHIFT | Qt::Key_Down);
        f.answerByTyping("7");
        f.trigger("edit.setSelected");
        QCOMPARE(f.valueAt("embeddings[0].tensor_shape"), "[7, 7]");
    }

    void sizesLeadToTheHeaviestNode() {
        QueryFixture f;
        f.openBytes("graph.pbtxt", std::string(graph) +
                                       "node { name: \"big\" attr { key: \"value\" value { s: \"" +
                                       std::string(5000, 'x') + "\" } } }");
        f.trigger("pane.sizes");
        QCOMPARE(f.find<QTreeWidget>("sizeShares")->currentItem()->parent()->text(0), "[\"value\"]");
        auto* heaviest = f.find<QTreeWidget>("heaviestNodes");
        QTest::mouseClick(heaviest->viewport(), Qt::LeftButton, {},
                          heaviest->visualItemRect(heaviest->topLevelItem(0)).center());
        f.settle();
        QCOMPARE(f.session().currentValue().path(), "node[2].attr[\"value\"].s");
    }
};

PG_TEST_SUITE(SearchPaneTest)

} // namespace pg::test

#include "search_pane_test.moc"
