#include "tests/ui/support/window_fixture.h"

#include <QTreeView>

#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/text_format.h>

namespace pg {

/// Changing a checkpoint's graph and fixing a config, from the drop to the saved bytes.
class FirstJobsTest : public QObject {
    Q_OBJECT

    /// As libprotobuf reads it, on one line.
    static QString parsed(const std::string& bytes, Encoding encoding) {
        pb::DynamicMessageFactory factory;
        const pb::Descriptor& type = SchemaSet::builtin()->find("tensorflow.MetaGraphDef")->descriptor();
        const std::unique_ptr<pb::Message> message(factory.GetPrototype(&type)->New());
        const bool isRead = encoding == Encoding::Text ? pb::TextFormat::ParseFromString(bytes, message.get())
                                                       : message->ParseFromString(bytes);
        std::string text;
        return isRead && pb::TextFormat::PrintToString(*message, &text)
                   ? QString::fromStdString(text).simplified()
                   : QString();
    }

    static void replaceOnce(QString& text, const QString& from, const QString& to) {
        QCOMPARE(text.count(from), 1);
        text.replace(from, to);
    }

private Q_SLOTS:
    void changesACheckpointsGraph() {
        test::WindowFixture ui;
        const QString path = ui.openSample("model.ckpt.meta");
        QString expected = parsed(test::readFile(path), Encoding::Binary);
        const QString attributes = R"(graph_def.node[name="every_attr"].attr)";

        ui.goTo(attributes + R"(["list"])");
        QVERIFY2(ui.cell(1).contains("1, 2, 2, 1"), qPrintable(ui.cell(1)));
        QVERIFY(!ui.tree().isExpanded(ui.tree().currentIndex()));

        ui.goTo(attributes + R"(["i"])");
        ui.answerByTyping("f");
        ui.press(Qt::CTRL | Qt::Key_U);
        ui.type("2.5");
        ui.press(Qt::Key_Return);
        replaceOnce(expected, R"(key: "i" value { i: 0 })", R"(key: "i" value { f: 2.5 })");

        ui.goTo(attributes + R"(["list"].list.i)");
        ui.press(Qt::CTRL | Qt::Key_Return);
        ui.type("7");
        ui.press(Qt::Key_Return);
        replaceOnce(expected, "i: 1 i: 2 i: 2 i: 1 }", "i: 1 i: 2 i: 2 i: 1 i: 7 }");

        ui.goTo(R"(collection_def["my_ints"])");
        ui.press(Qt::CTRL | Qt::Key_Return);
        ui.type("-9223372036854775808");
        ui.press(Qt::Key_Return);
        replaceOnce(expected, "value: -2 value: 9223372036854775807",
                    "value: -2 value: 9223372036854775807 value: -9223372036854775808");

        ui.goTo("saver_def.max_to_keep");
        const QPoint cell = ui.tree().visualRect(ui.tree().currentIndex().siblingAtColumn(1)).center();
        QTest::mouseClick(ui.tree().viewport(), Qt::LeftButton, {}, cell);
        QTest::mouseDClick(ui.tree().viewport(), Qt::LeftButton, {}, cell);
        ui.type("12");
        ui.press(Qt::Key_Return);
        replaceOnce(expected, "max_to_keep: 5", "max_to_keep: 12");

        ui.setValue("saver_def.version", "V1");
        replaceOnce(expected, "version: V2", "version: V1");
        ui.press(QKeySequence::Undo);
        QCOMPARE(ui.cell(1), "V2");
        ui.press(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
        QCOMPARE(ui.cell(1), "V1");

        QVERIFY(ui.window().isWindowModified());
        QCOMPARE(parsed(ui.save(), Encoding::Binary), expected);
        QVERIFY(!ui.window().isWindowModified());

        ui.answerFileDialog(ui.pathFor("graph.pbtxt"));
        ui.press(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
        QCOMPARE(parsed(test::readFile(ui.pathFor("graph.pbtxt")), Encoding::Text), expected);
        QCOMPARE(ui.session().title(), "graph.pbtxt");
    }

    void fixesAProjectorConfig() {
        const auto config = [](const std::string& metadata) {
            return "# Written by hand.\r\nmodel_checkpoint_path: 'model.ckpt-100'\r\nembeddings {\r\n"
                   "\ttensor_name:   \"words\"\r\n\tmetadata_path: \"" +
                   metadata + "\"  # relative\r\n}\r\n";
        };
        test::WindowFixture ui;
        ui.openBytes("projector_config.pbtxt", config("/old/metadata.tsv"));
        QVERIFY(ui.session().interpretation()->type);
        ui.setValue("embeddings[0].metadata_path", "labels.tsv");
        QVERIFY(
            ui.tree().currentIndex().data(Qt::AccessibleDescriptionRole).toString().contains("# relative"));
        QCOMPARE(ui.save(), config("labels.tsv"));
    }

    void fixesAConfigWithoutItsSchema() {
        const auto config = [](const std::string& size) {
            return "# SSD\nmodel {\n  ssd { num_classes: 90 }\n}\n\ntrain_config: {\n  # Fits 16 GB.\n  "
                   "batch_size: " +
                   size + "\n  sync_replicas: true\n}\n";
        };
        test::WindowFixture ui;
        ui.openBytes("pipeline.config", config("24"));
        QVERIFY(ui.noticeText().contains("No known type fits"));
        ui.setValue("train_config.batch_size", "8");
        QCOMPARE(ui.save(), config("8"));
    }

    void fixesARealObjectDetectionConfig() {
        PG_REQUIRE_SHARED();
        test::WindowFixture ui;
        const QString path = ui.openCopy(test::sharedPath(
            "corpus/text-object-detection/models-ssd-mobilenet-v2/ssd_mobilenet_v2_coco.config"));
        QString expected = QString::fromStdString(test::readFile(path));
        replaceOnce(expected, "batch_size: 24", "batch_size: 8");
        ui.setValue("train_config.batch_size", "8");
        QCOMPARE(QString::fromStdString(ui.save()), expected);
    }
};

PG_TEST_SUITE(FirstJobsTest)

} // namespace pg

#include "first_jobs_test.moc"
