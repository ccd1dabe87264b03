#include "proto/query/diff/side_by_side.h"
#include "proto/syntax/framing.h"
#include "tests/ui/models/model_fixture.h"
#include "ui/events/series_plot.h"
#include "ui/overview/overview_pane.h"
#include "ui/viewers/histogram_chart.h"
#include "ui/viewers/image_gallery.h"

#include <QComboBox>
#include <QFileInfo>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QtEndian>

#include <numeric>

namespace pg::test {

class ModelViewsTest : public QObject {
    Q_OBJECT

    static std::string checksumOf(const std::string& bytes) {
        const Rope rope(bytes);
        std::string sum(4, '\0');
        qToLittleEndian<quint32>(maskedCrc32c(rope.span()), sum.data());
        return sum;
    }

    /// Gives the two_outputs sample's variable another value, as training would, with valid checksums.
    static void retrain(const QString& folder) {
        const QString dataFile = folder + "/variables/variables.data-00000-of-00001";
        const QString indexFile = folder + "/variables/variables.index";
        std::string data = readFile(dataFile);
        std::string index = readFile(indexFile);
        std::size_t blockEnd = 1;
        while (index.substr(blockEnd, 4) != checksumOf(index.substr(0, blockEnd)))
            ++blockEnd;
        const std::size_t entrySum = index.find(checksumOf(data.substr(0, 4)));
        qToLittleEndian<float>(qFromLittleEndian<float>(data.data()) + 0.25F, data.data());
        index.replace(entrySum, 4, checksumOf(data.substr(0, 4)));
        index.replace(blockEnd, 4, checksumOf(index.substr(0, blockEnd)));
        writeFile(dataFile, data);
        writeFile(indexFile, index);
    }

private Q_SLOTS:
    void renamesAServingSignatureWithoutTheTrainingCode() {
        ModelFixture f;
        const QString folder = f.openSample("two_outputs");
        const std::string original = readFile(folder + "/saved_model.pb");
        QCOMPARE(f.workspace().sessions().size(), 2);
        QCOMPARE(f.clickLink("overview", "output doubled"), "float32[] · StatefulPartitionedCall:0");
        f.workspace().focusTree();
        f.press(Qt::Key_F12);
        QCOMPARE(f.cell(1), "StatefulPartitionedCall · StatefulPartitionedCall");
        f.press(QKeySequence::Back);
        QCOMPARE(f.cell(0), "\"doubled\"");

        f.press(Qt::SHIFT | Qt::Key_F2);
        f.press(QKeySequence::SelectAll);
        f.type("twice");
        f.press(Qt::Key_Return);
        PG_VERIFY_CONTAINS(f.noticeText(), "reordered copy");
        PG_VERIFY_CONTAINS(f.clickLink("overview", "output twice"), "StatefulPartitionedCall:0");
        f.trigger("pane.changes");
        const QString changes = columnTexts(f.view("changesList"), 0).join('\n');
        PG_VERIFY_CONTAINS(changes, "outputs[\"twice\"]");
        PG_VERIFY_CONTAINS(changes, "concrete_function_name");

        // The same bytes as the core gives, whose result tests/external runs in TensorFlow.
        Lensed expected = Lensed::sample("two_outputs/saved_model.pb");
        PG_VERIFY_OK(expected.rename(R"(meta_graphs[0].signature_def["serving_default"].outputs["doubled"])",
                                     "twice"));
        QVERIFY(f.save() == expected.bytes());
        PG_VERIFY_CONTAINS(f.noticeText(), "fingerprint.pb is now stale");
        QVERIFY(QFileInfo::exists(folder + "/fingerprint.pb"));
        f.clickButton("Remove fingerprint.pb");
        QVERIFY(!QFileInfo::exists(folder + "/fingerprint.pb"));
        QCOMPARE(f.workspace().sessions().size(), 1);
        f.press(QKeySequence::Undo);
        QVERIFY(f.save() == original);
    }

    void theTreeFollowsTheHighlightOfTheOverview() {
        ModelFixture f;
        f.openSample("two_outputs");
        f.clickLink("overview", "output doubled");
        f.press(Qt::CTRL | Qt::SHIFT | Qt::Key_I);
        f.press(Qt::Key_Down);
        QCOMPARE(f.cell(0), "\"shifted\"");
    }

    void theOverviewStepsAsideForAFileThatHasNone() {
        ModelFixture f;
        f.openSample("two_outputs");
        DocumentSession* model = &f.session();
        f.openSample("projector_config.pbtxt");
        QVERIFY(!f.find<OverviewPane>());
        f.workspace().setCurrent(model);
        QVERIFY(f.find<OverviewPane>());
    }

    void tabulatesTheOperationsOfAModelAndOfItsFunctions() {
        ModelFixture f;
        f.openSample("keras_saved_model/saved_model.pb");
        f.trigger("pane.table");
        f.enter("tableFilter", "op=\"Conv2D\"");
        QCOMPARE(f.view("tableGrid").model()->rowCount(), 3);
        f.enter("tableFilter", "op=\"None\"");
        f.trigger("pane.overview");
        f.clickLink("overview", "Conv2D");
        QCOMPARE(columnTexts(f.view("tableGrid"), columnTitled(f.view("tableGrid"), "op")),
                 QStringList(3, "Conv2D"));
        f.answerFileDialog(f.pathFor("convolutions.csv"));
        f.trigger("file.exportRows");
        QCOMPARE(std::ranges::count(readFile(f.pathFor("convolutions.csv")), '\n'), 4);
    }

    void comparesTensorsValueByValue() {
        const auto tensor = [](const std::string& values) {
            return Lensed("tensorflow.TensorProto",
                          "dtype: DT_FLOAT tensor_shape { dim { size: 3 } } float_val: " + values);
        };
        const SideBySide sides = SideBySide::of({.leftPath = ".", .rightPath = "."},
                                                tensor("[1, 2, 3]").root(), tensor("[1, 2.5, 3]").root());
        QCOMPARE(sides.rows.size(), 1U);
        QCOMPARE(*sides.rows[0].left + *sides.rows[0].right, "[1]: 2[1]: 2.5");
    }

    void comparesTheWeightsOfTwoExports() {
        ModelFixture f;
        const QString retrained = f.pathFor("retrained");
        QVERIFY(QDir().rename(f.copyIn(projectPath("resources/samples/two_outputs")), retrained));
        retrain(retrained);
        f.openSample("two_outputs");
        QCOMPARE(f.clickLink("overview", "Variable"), "float32[]");
        PG_VERIFY_CONTAINS(f.label("tensorTitle"), "read-only");
        QVERIFY(f.session().current().child("variable").isPresent());
        QTableView& grid = f.view("tensorGrid");
        QVERIFY(!grid.model()->index(0, 0).flags().testFlag(Qt::ItemIsEditable));

        f.answerFileDialog(retrained + "/saved_model.pb");
        f.trigger("file.compare");
        PG_VERIFY_CONTAINS(columnTexts(f.view("compareList"), 2).join('|'), "1 of 1 values differs, by 0.25");
    }

    void walksAGraphByItsDiagramAndReferences() {
        ModelFixture f;
        const std::string graph =
            "node { name: 'in' op: 'Placeholder' }\nnode { name: 'neg' op: 'Neg' input: 'in' }\n"
            "node { name: 'sum' op: 'Add' input: ['in', 'neg:0', 'gone'] }\n";
        f.openBytes("graph.pbtxt", graph);
        f.goTo("node[1]");
        f.clickButton("sum");
        QCOMPARE(f.session().current().path(), "node[2]");
        f.clickButton("in");
        f.workspace().focusTree();
        f.press(Qt::SHIFT | Qt::Key_F12);
        QCOMPARE(f.label("referencesHeading"), "2 references to in · Placeholder");
        QCOMPARE(f.clickLink("references", "sum"), "node[2].input[0]");
        QCOMPARE(f.session().current().path(), "node[2].input[0]");

        f.setValue("node[0].name", "x");
        QCOMPARE(f.save().c_str(), QString::fromStdString(graph).replace("'in'", "'x'"));
        f.goTo("node[2].input[2]");
        f.press(Qt::Key_F12);
        PG_VERIFY_CONTAINS(f.noticeText(), "Nothing here is named “gone”");
    }

    void followsAKerasLayerIntoTheModelAndEditsItsJson() {
        ModelFixture f;
        const QString metadata = f.openSample("keras_saved_model") + "/keras_metadata.pb";
        const std::string original = readFile(metadata);
        f.drop({metadata});
        f.trigger("pane.value");
        f.goTo("nodes[1].metadata");
        auto* editor = f.find<QPlainTextEdit>("jsonEditor");
        f.click(editor->viewport());
        QVERIFY(editor->find("\"filters\": 4") ||
                editor->find("\"filters\": 4", QTextDocument::FindBackward));
        f.type("\"filters\": 8,");
        PG_VERIFY_CONTAINS(f.label("jsonState"), "Expected a key");
        f.press(Qt::Key_Backspace);
        f.clickButton("Apply");
        const std::string saved = f.save();
        QCOMPARE(saved.size(), original.size());
        QCOMPARE(std::inner_product(saved.begin(), saved.end(), original.begin(), 0, std::plus(),
                                    std::not_equal_to()),
                 1);

        f.goTo("nodes[1].node_id");
        const std::string id = f.valueAt("nodes[1].node_id");
        f.press(Qt::Key_F12);
        QCOMPARE(f.session().current().path(), "meta_graphs[0].object_graph_def.nodes[" + id + ']');
    }

    void plotsALogAndGoesToARecord() {
        ModelFixture f;
        f.openSample("events.out.tfevents.1700000000.host.1.0.v2");
        f.trigger("pane.overview");
        auto* plot = f.find<SeriesPlot>();
        QTest::mouseClick(plot, Qt::LeftButton, {}, plot->pointAt(3, 0.25).toPoint());
        f.settle();
        PG_VERIFY_CONTAINS(f.label("seriesPoint"), "step 3: ");
        QCOMPARE(f.session().current().parent().parent().parent().child("step").integer(), 3);
    }

    void showsALogsPicturesAndHistograms() {
        const std::string picture = Lensed::sample("train.tfrecord")
                                        .at("[0].features.feature[\"image/encoded\"].bytes_list.value[0]")
                                        .string();
        Lensed event("tensorflow.Event",
                     "step: 1 summary { value { tag: 'i' metadata { plugin_data { plugin_name: 'images' } } "
                     "tensor { dtype: DT_STRING tensor_shape { dim { size: 3 } } string_val: ['8', '8'] } } "
                     "value { tag: 'h' metadata { plugin_data { plugin_name: 'histograms' } } tensor { "
                     "dtype: DT_DOUBLE "
                     "tensor_shape { dim { size: 2 } dim { size: 3 } } double_val: [0, 1, 5, 1, 2, 7] } } }");
        PG_VERIFY_OK(event.set("summary.value[0].tensor.string_val[+]", picture));
        const Framing& framing = Framing::of(Syntax::TfRecord);
        ModelFixture f;
        f.openBytes("events.out.tfevents.1.host", framing.frame(event.root().snapshot().bytes().span()));
        f.trigger("pane.overview");
        auto* tags = f.find<QComboBox>("seriesTags");
        QTest::keyClick(tags, Qt::Key_End);
        f.settle();
        QVERIFY(!f.find<ImageGallery>()->pictures().at(0).image.isNull());
        QTest::keyClick(tags, Qt::Key_Up);
        QCOMPARE(f.find<HistogramChart>()->buckets().at(1).count, 7);
    }

    void previewsAPictureInARecord() {
        ModelFixture f;
        f.openSample("train.tfrecord");
        f.goTo("[2].features.feature[\"image/encoded\"]");
        PG_VERIFY_CONTAINS(f.find<ImageGallery>()->pictures().at(0).caption, "PNG");
        PG_VERIFY_CONTAINS(decodeImage({Rope(std::string("\x89PNG\r\n\x1a\nbroken")), "png"}).error().message,
                           "cannot be read");
    }

    void previewsAJpegInALog() {
        ModelFixture f;
        f.openCopy(projectPath("tests/data/models/graphs.tfevents"));
        f.goTo("[3].summary.value[0].image.encoded_image_string");
        const ImageGallery::Picture& picture = f.find<ImageGallery>()->pictures().at(0);
        PG_VERIFY_CONTAINS(picture.caption, "24 × 16 · JPEG");
        QVERIFY(picture.image.pixelColor(5, 5).red() > 240 && picture.image.pixelColor(5, 5).blue() < 16);
    }

    void refusesAPictureByTheSizeInItsHeader() {
        // A whole PNG header for 60,000 by 60,000 pixels, and the start of the data.
        const std::string png =
            test::fromHex("89 50 4e 47 0d 0a 1a 0a 00 00 00 0d 49 48 44 52 00 00 ea 60 00 00 ea 60 08 06 00 "
                          "00 00 80 d2 75 42 00 00 00 01 49 44 41 54");
        PG_VERIFY_CONTAINS(decodeImage({Rope(png), "png"}).error().message, "50 megapixels");
    }

    void editsATimeAsATime() {
        ModelFixture f;
        const std::string header = "# proto-message: google.protobuf.Timestamp\n";
        f.openBytes("time.txtpb", header + "seconds: 0\n");
        f.goTo(".");
        QCOMPARE(f.find<QLineEdit>("naturalLine")->text(), "1970-01-01T00:00:00Z");
        f.enter("naturalLine", "1970-01-02T00:00:00Z");
        QCOMPARE(f.save(), header + "seconds: 86400\n");
    }
};

PG_TEST_SUITE(ModelViewsTest)

} // namespace pg::test

#include "model_views_test.moc"
