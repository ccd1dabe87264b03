#include "proto/document/check.h"
#include "proto/document/lens/byte_storage.h"
#include "proto/document/lens/compare.h"
#include "proto/document/lens/image.h"
#include "proto/document/lens/model_files.h"
#include "proto/document/lens/overview.h"
#include "proto/document/lens/series.h"
#include "proto/io/varint.h"
#include "proto/lenses/registry.h"
#include "proto/lenses/tensorflow/checkpoint_slices.h"
#include "proto/lenses/tensorflow/sorted_table.h"
#include "proto/syntax/framing.h"
#include "tests/support/lensed.h"

#include <QTemporaryDir>

#include <set>

namespace pg {

class TfModelTest : public QObject {
    Q_OBJECT

    static void flatten(const std::vector<OverviewItem>& items, std::map<QString, OverviewItem>& byLabel) {
        for (const OverviewItem& item : items) {
            byLabel[item.link.label] = item;
            flatten(item.children, byLabel);
        }
    }

    static std::map<QString, OverviewItem> overview(const test::Lensed& model) {
        std::map<QString, OverviewItem> byLabel;
        flatten(*overviewOf(model.root(), model.file()), byLabel);
        return byLabel;
    }

    /// Copies the two_outputs sample, changing one byte of one file.
    static QString damagedCopy(const QTemporaryDir& folder, const QString& damaged) {
        QDir(folder.path()).mkdir("variables");
        for (const QString name :
             {"saved_model.pb", "variables/variables.index", "variables/variables.data-00000-of-00001"}) {
            std::string bytes = test::readFile(test::projectPath("resources/samples/two_outputs/" + name));
            bytes[1] = static_cast<char>(bytes[1] + (name.contains(damaged) ? 1 : 0));
            test::writeFile(folder.filePath(name), bytes);
        }
        return folder.filePath("saved_model.pb");
    }

    static std::string varints(std::initializer_list<std::uint64_t> numbers) {
        std::string bytes;
        for (const std::uint64_t number : numbers)
            appendVarint(bytes, number);
        return bytes;
    }

    /// A checkpoint's index of one block, whose keys all share a start of 1,000 bytes.
    static Rope indexOfLongKeys(int count) {
        std::string file;
        const auto addBlock = [&](const std::string& entries) {
            std::string handle = varints({file.size(), entries.size() + 4});
            const Rope block(entries + std::string(5, '\0'));
            const std::uint32_t checksum = maskedCrc32c(block.span());
            file += block.toString();
            for (int shift = 0; shift < 32; shift += 8)
                file += static_cast<char>(checksum >> shift);
            return handle;
        };
        std::string entries = varints({0, 1000, 0}) + std::string(1000, 'k');
        for (int i = 0; i < count; ++i)
            entries += varints({1000, 4, 0}) + std::to_string(1000 + i);
        const std::string data = addBlock(entries);
        std::string footer = varints({0, 0}) + addBlock(varints({0, 0, data.size()}) + data);
        footer.resize(40);
        return Rope(file + footer + "\x57\xfb\x80\x8b\x24\x75\x47\xdb");
    }

private Q_SLOTS:
    void refusesAnIndexThatSpellsOutFarMoreThanItHolds() {
        QVERIFY(readSortedTable(indexOfLongKeys(15)).ok());
        QVERIFY(!readSortedTable(indexOfLongKeys(5000)).ok());
    }

    void summarisesRows() {
        const test::Lensed graph("tensorflow.GraphDef", R"(node { name: "conv" op: "Conv2D"
            attr { key: "strides" value { list { i: [1, 2, 2, 1] } } }
            attr { key: "shape" value { shape { dim { size: -1 } dim { size: 224 } } } }
            attr { key: "value" value { tensor { dtype: DT_FLOAT tensor_shape { dim { size: 9 } } float_val: 0.5 } } } })");
        QCOMPARE(graph.read("."), "1 node");
        QCOMPARE(graph.read("node"), "conv · Conv2D");
        QCOMPARE(graph.read("node.attr"), "list: [1, 2, 2, 1]|shape: [?,224]|tensor: float32[9] · all 0.5");
        const test::Lensed example(
            "tensorflow.Example", "features { feature { key: 'image' value { bytes_list { value: '" +
                                      std::string(99, 'x') +
                                      "' } } } feature { key: 'label' value { int64_list { value: 3 } } } }");
        QCOMPARE(example.read("."), "label: 3, image");
    }

    void describesASavedModel() {
        const test::Lensed model = test::Lensed::sample("keras_saved_model/saved_model.pb");
        std::map<QString, OverviewItem> items = overview(model);
        QCOMPARE(items["Tags"].link.detail, "serve");
        QCOMPARE(items["input input_1"].link.detail, "float32[?,8,8,1] · serving_default_input_1:0");
        QCOMPARE(items["Parameters"].link.detail, "475 in 4 variables");
        QCOMPARE(items["Conv2D"].link.detail, "3");
        QCOMPARE(model.read(items["Conv2D"].link.path + ".op"), "Conv2D");
        QCOMPARE(model.read(items["scores/bias"].link.path + ".variable.name"), "scores/bias");
        QCOMPARE(items["Weights"].children.at(0).link.label, "conv2d/bias");
        QCOMPARE(items["Operations"].link.path, "meta_graphs[0].graph_def.node");
        QVERIFY(!items.contains("__saved_model_init_op"));
        QCOMPARE(modelFilesIn(QFileInfo(model.file()).path(), builtinLenses().get()).size(), 3);
    }

    void readsWeightsFromTheCheckpoint() {
        const test::Lensed model = test::Lensed::sample("two_outputs/saved_model.pb");
        const std::vector<Weight> weights = outsideWeightsOf(model.root(), model.file());
        QCOMPARE(weights.size(), 1);
        QCOMPARE(weights[0].name + ' ' + test::valuesOf(weights[0].open()), "Variable 10");
        QVERIFY((*weights[0].open())->isReadOnly());
        QVERIFY(compareOutsideWeights(model.root(), model.file(), model.root(), model.file()).empty());
    }

    void putsPartitionedVariablesTogether() {
        const test::Lensed model = test::Lensed::model("partitioned.meta");
        QStringList found;
        for (const Weight& weight : outsideWeightsOf(model.root(), model.file())) {
            const Result<TensorPtr> opened = weight.open();
            PG_VERIFY_OK(opened);
            const Tensor& tensor = **opened;
            found << weight.name + ' ' + tensor.describe();
            std::string all;
            for (Count i = 0; i < tensor.count(); ++i) {
                QCOMPARE(tensor.type().format(tensor.element(i)), std::to_string(i % 251));
                all += i > 0 ? tensor.element(i) : "";
            }
            QVERIFY(tensor.type().isString() || tensor.elements(1, tensor.count() - 1) == all);
        }
        QCOMPARE(found.join('|'), "long uint8[12300]|middle int64[2,3,2]|rows float32[5,2]|words string[4]");
        QCOMPARE(overview(model)["rows"].link.path, "graph_def.node[name=\"rows\"]");
    }

    void joinsOnlySlicesThatFillTheShape() {
        const ElementType& type = *ElementType::named("uint8");
        const TensorPtr pair = tensorOfBytes(type, {2}, Rope(std::string("\1\2")));
        QCOMPARE(test::valuesOf(joinSlices(type, {4}, {{{2}, pair}, {{0}, pair}})), "1 2 1 2");
        QVERIFY(!joinSlices(type, {4}, {{{0}, pair}}));
        QVERIFY(!joinSlices(type, {4}, {{{0}, pair}, {{1}, pair}}));
        QVERIFY(!joinSlices(type, {4}, {{{0}, pair}, {{3}, pair}}));
        QVERIFY(!joinSlices(type, {2, 1}, {{{0}, pair}}));
        QVERIFY(!joinSlices(*ElementType::named("int8"), {2}, {{{0}, pair}}));
    }

    void countsParametersAsKeras3Does() {
        for (const char* name : {"keras3_export.pb", "keras3_saved.pb"})
            QCOMPARE(overview(test::Lensed::model(name))["Parameters"].link.detail, "16 in 6 variables");
    }

    void checksTheGraphsInsideEvents() {
        const QString missing = ": This input names a node that does not exist.";
        QCOMPARE(test::Lensed::model("graphs.tfevents").warnings(),
                 QStringList({"[1].graph_def.node[1].input[0]" + missing,
                              "[2].meta_graph_def.graph_def.node[1].input[0]" + missing}));
        const test::Lensed text("tensorflow.Event", R"(graph_def: '\n\006\n\001a\032\001b')", Syntax::Text);
        QCOMPARE(text.warnings(), QStringList("graph_def" + missing));

        const test::Lensed cut("tensorflow.Event", R"(graph_def: '\n\006\n')");
        const Result<CheckReport> report = check(cut.root());
        QCOMPARE(report->errors, 0);
        QCOMPARE(report->problems.at(0).severity, Problem::Severity::Warning);
        QCOMPARE(check(cut.root(), {.isSyntaxOnly = true})->warnings, 0);
    }

    void saysWhenTheCheckpointIsDamaged() {
        const test::Lensed model = test::Lensed::sample("two_outputs/saved_model.pb");
        const QTemporaryDir folder;
        PG_VERIFY_CONTAINS(overview(test::Lensed::open(damagedCopy(folder, "index")))["Weights"].link.detail,
                           "index is damaged");
        const QString file = damagedCopy(folder, "data");
        const std::vector<Finding> findings =
            compareOutsideWeights(model.root(), model.file(), model.root(), file);
        QCOMPARE(findings.size(), 1);
        PG_VERIFY_CONTAINS(findings[0].after, "does not match");
    }

    void saysWhatASaveMakesStale() {
        test::Lensed model = test::Lensed::sample("keras_saved_model/saved_model.pb");
        const Node before = model.root();
        QVERIFY(saveNoticesFor(before, model.root(), model.file()).empty());
        PG_VERIFY_OK(model.set("meta_graphs[0].meta_info_def.tags[+]", "gpu"));
        const std::vector<SaveNotice> notices = saveNoticesFor(before, model.root(), model.file());
        QCOMPARE(notices.size(), 1);
        QVERIFY(notices[0].staleFile.endsWith("fingerprint.pb"));
        PG_VERIFY_OK(model.set("meta_graphs[0].graph_def.node[0].device", "/cpu:0"));
        PG_VERIFY_CONTAINS(saveNoticesFor(before, model.root(), model.file()).at(1).message, "Keras");
    }

    void warnsOfProjectorPathsThatDoNotExist() {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath("there.tsv"), "");
        test::writeFile(folder.filePath("ckpt-1.index"), "");
        test::writeFile(
            folder.filePath("projector_config.pbtxt"),
            "model_checkpoint_path: 'ckpt-1'\nembeddings { tensor_name: 'e' metadata_path: 'there.tsv'\n"
            "tensor_path: 'gs://bucket/e.tsv' sprite { image_path: 'gone.png' } }");
        const QStringList warnings = test::Lensed::open(folder.filePath("projector_config.pbtxt")).warnings();
        QCOMPARE(warnings.size(), 1);
        PG_VERIFY_CONTAINS(warnings[0], "embeddings[0].sprite.image_path: “gone.png” does not exist");
    }

    void readsALogAsSeries() {
        const test::Lensed log = test::Lensed::sample("events.out.tfevents.1700000000.host.1.0.v2");
        const SeriesLens& lens = *seriesLensOf(log.root());
        QStringList found;
        for (const Series& series : *lens.series(log.root(), Progress::unwatched())) {
            QCOMPARE(lens.nodeOf(log.root(), series.points.front()).path(), "[1].summary.value[0]");
            found << QStringLiteral("%1 %2 %3")
                         .arg(series.tag)
                         .arg(series.points.size())
                         .arg(series.points.back().value);
        }
        QCOMPARE(found.join('|'), "loss 100 0.01");
    }

    void readsRealLogsOfBothGenerations() {
        PG_REQUIRE_SHARED();
        std::set<Series::Kind> kinds;
        for (const char* name : {"cookbook-image-histogram/events.out.tfevents.1487477077.tracerbullet",
                                 "agents-tf2-eval/events.out.tfevents.1599310762"}) {
            const test::Lensed log =
                test::Lensed::open(test::sharedPath("corpus/tf-events/" + QString(name)));
            const SeriesLens& lens = *seriesLensOf(log.root());
            for (const Series& series : *lens.series(log.root(), Progress::unwatched())) {
                const Node last = lens.nodeOf(log.root(), series.points.back());
                QCOMPARE(imageIn(last).has_value(), series.kind == Series::Kind::Image);
                QCOMPARE(!histogramIn(last).empty(), series.kind == Series::Kind::Histogram);
                kinds.insert(series.kind);
            }
        }
        QCOMPARE(kinds.size(), 3);
    }

    void readsTheFirstGenerationOfEvents() {
        const test::Lensed event("tensorflow.Event",
                                 "step: 3 summary { value { tag: 'h' histo { min: -1 max: 4 "
                                 "bucket_limit: [0, 2, 1e308] bucket: [5, 0, 1] } } }");
        const std::vector<Bucket> buckets = histogramIn(event.root());
        QCOMPARE(buckets.size(), 2);
        QCOMPARE(std::tuple(buckets[0].left, buckets[1].left, buckets[1].right), std::tuple(-1.0, 2.0, 4.0));
        QCOMPARE(
            test::Lensed("tensorflow.Event", "step: 3 summary { value { tag: 'loss' simple_value: 0.5 } }")
                .read("."),
            "step 3 · loss = 0.5");
        const test::Lensed graph("tensorflow.Event", R"(graph_def: '\n\006\n\001a\032\001b')");
        QCOMPARE(graph.read("graph_def.node[0].name"), "a");
        QCOMPARE(test::Lensed("tensorflow.Event", "wall_time: 86400.5").read("wall_time"),
                 "86400.5 (1970-01-02T00:00:00Z)");
    }

    void findsNothingWrongWithRealModels() {
        PG_REQUIRE_SHARED();
        for (const test::CorpusFile& file : test::corpus()) {
            if (!(file.path.startsWith("onnx-model") || file.path.startsWith("tf-saved-model/") ||
                  file.path.startsWith("tf-metagraph")) ||
                QFileInfo(file.absolutePath()).size() > 200000)
                continue;
            const test::Lensed model = test::Lensed::open(file.absolutePath());
            QVERIFY2(!hasOverview(model.root()) || overview(model).contains("Operations"),
                     qPrintable(file.path));
            QVERIFY2(model.warnings().empty(), qPrintable(file.path + ": " + model.warnings().join('|')));
        }
    }
};

PG_TEST_SUITE(TfModelTest)

} // namespace pg

#include "tf_model_test.moc"
