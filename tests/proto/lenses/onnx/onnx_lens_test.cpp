#include "proto/document/lens/links.h"
#include "proto/document/lens/model_files.h"
#include "proto/document/lens/overview.h"
#include "tests/support/lensed.h"

#include <QTemporaryDir>

namespace pg {

class OnnxLensTest : public QObject {
    Q_OBJECT

    static test::Lensed tensor(const std::string& text) {
        return {"onnx.TensorProto", text, test::testedSyntax()};
    }

    static test::Lensed model() {
        return {"onnx.ModelProto", R"(graph {
            node { input: ["x", "w"] output: "sum" op_type: "Add" name: "x" }
            node { input: "x" output: "y" op_type: "If" attribute { name: "then_branch" g {
                node { input: ["sum", "", "w"] output: "inner" op_type: "Clip" } output { name: "inner" } } }
              attribute { name: "else_branch" g { input { name: "sum" } output { name: "sum" } } } }
            initializer { name: "w" dims: [2, 3] data_type: 2 raw_data: "abcdef" }
            input { name: "x" type { tensor_type { elem_type: 1 shape { dim { dim_param: "N" } dim { dim_value: 3 } } } } }
            input { name: "w" }
            output { name: "y" }
            value_info { name: "sum" } })",
                test::testedSyntax()};
    }

    static test::Lensed withExternalData(const QString& file, const std::string& location) {
        test::writeFile(
            file,
            test::Lensed("onnx.ModelProto",
                         "ir_version: 8 opset_import { version: 17 } graph { name: 'g' initializer { name: "
                         "'w' dims: 2 "
                         "data_type: 2 data_location: EXTERNAL external_data { key: 'location' value: '" +
                             location + "' } external_data { key: 'offset' value: '1' } } }")
                .bytes());
        return test::Lensed::open(file);
    }

private Q_SLOTS:
    void initTestCase_data() { test::addSyntaxRows(); }

    void readsAndEditsEveryStorageForm() {
        const std::vector<std::array<const char*, 3>> forms = {
            {"dims: 1 data_type: 16 int32_data: 16256", "1", "2"},
            {R"(dims: 3 data_type: 22 raw_data: '\xe1\x07')", "1 -2 7", "-8"},
            {"dims: 3 data_type: 21 int32_data: [225, 7]", "1 14 7", "15"},
            {R"(dims: 4 data_type: 26 raw_data: '\xe4')", "0 1 -2 -1", "1"},
            {"dims: 2 data_type: 12 uint64_data: [4294967295, 1]", "4294967295 1", "7"},
            {"dims: 1 data_type: 14 float_data: [1, 2]", "1+2j", "0-1j"},
            {"dims: 2 data_type: 8 string_data: ['a', 'b']", "a b", "c"},
            {"dims: 2 data_type: 9 int32_data: [0, 1]", "false true", "false"}};
        for (const auto& [text, values, last] : forms) {
            test::Lensed edited = tensor(text);
            QCOMPARE(edited.values("."), values);
            QStringList expected = QString(values).split(' ');
            expected.last() = last;
            PG_VERIFY_OK(edited.setElement(".", expected.size() - 1, last));
            QCOMPARE(edited.values("."), expected.join(' '));
        }
    }

    void readsALongRunOfFloatsInPlace() {
        QStringList numbers;
        for (int i = 0; i < 2000; ++i)
            numbers << QString::number(i);
        const std::string list = '[' + numbers.join(',').toStdString() + "] name: 'after'";
        for (const char* head : {"data_type: 1 float_data: ", "data_type: 11 double_data: "}) {
            test::Lensed edited = tensor(std::string("dims: 2000 ") + head + list);
            QCOMPARE(opensInPlace(edited.root()), test::testedSyntax() == Syntax::Wire);
            PG_VERIFY_OK(edited.setElement(".", 1500, "-1"));
            QCOMPARE(edited.values("."), numbers.join(' ').replace(" 1500 ", " -1 "));
        }
        QVERIFY(tensor("dims: 1000 data_type: 14 float_data: " + list).values(".").endsWith(" 1998+1999j"));
        PG_VERIFY_CONTAINS(tensor("dims: 7 data_type: 1 float_data: " + list).values("."), "but it has 2000");

        const test::Lensed half("onnx.TensorProto", "data_type: 1 float_data: " + list);
        const Node twoRuns = Node::root(Snapshot(Rope(half.bytes() + half.bytes() + "\x08\xa0\x1f")),
                                        half.root().interpretation());
        QCOMPARE(test::valuesOf(openTensor(twoRuns, {})), (numbers + numbers).join(' '));
    }

    void hasNoFillRule() {
        PG_VERIFY_CONTAINS(tensor("dims: 2 data_type: 1 float_data: 1").warnings().join('|'),
                           "takes 2 values, but it has 1");
    }

    void packsWhatItTakesFromAnotherTensor() {
        test::Lensed target = tensor("dims: [1, 1] data_type: 22 int32_data: 1");
        const TensorPtr source =
            *openTensor(tensor("dims: 3 data_type: 7 int64_data: [1, -2, 7]").root(), {});
        PG_VERIFY_OK(
            target.edit([&](Edit& edit) { return (*openTensor(target.root(), {}))->assign(edit, *source); }));
        QCOMPARE(test::toHex(target.at("raw_data").string()), "e1 07");
        QCOMPARE(target.read("."), "int4[3] · [1, -2, 7]");
    }

    void readsExternalDataOnlyFromTheModelsFolder() {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkdir("model"));
        const QString file = folder.filePath("model/m.onnx");
        test::writeFile(folder.filePath("model/w.bin"), "\1\2\3");
        test::writeFile(folder.filePath("other.bin"), "\4\5\6");
        test::Lensed model = withExternalData(file, "w.bin");
        QCOMPARE(model.values("graph.initializer[0]"), "2 3");
        PG_VERIFY_CONTAINS(test::refusalOf(model.setElement("graph.initializer[0]", 0, "1")), "read-only");
        PG_VERIFY_CONTAINS(
            saveNoticesFor(model.root(), model.root(), folder.filePath("moved.onnx")).at(0).message, "w.bin");

        std::vector<std::string> outside{"../other.bin", folder.filePath("other.bin").toStdString()};
#ifndef Q_OS_WIN
        QVERIFY(QFile::link(folder.filePath("other.bin"), folder.filePath("model/link.bin")));
        outside.emplace_back("link.bin");
#endif
        for (const std::string& location : outside)
            PG_VERIFY_CONTAINS(withExternalData(file, location).values("graph.initializer[0]"),
                               "outside the model's folder");
    }

    void warnsOfExternalDataThatIsMissingOrShort() {
        const QTemporaryDir folder;
        const test::Lensed model = withExternalData(folder.filePath("m.onnx"), "w.bin");
        QCOMPARE(model.warnings(), QStringList("graph.initializer[0].data_location: The values are in "
                                               "“w.bin”, which is not beside the model."));
        test::writeFile(folder.filePath("w.bin"), "\1\2");
        PG_VERIFY_CONTAINS(model.warnings().join('|'), "w.bin is cut short: it has 2 bytes");
        PG_VERIFY_CONTAINS(model.values("graph.initializer[0]"), "w.bin is cut short");
        test::writeFile(folder.filePath("w.bin"), "\1\2\3");
        QCOMPARE(model.warnings(), QStringList());
    }

    void followsAndRenamesIntoTrainingGraphs() {
        test::Lensed model = test::Lensed::model("training.onnx");
        QCOMPARE(follow(model.at("training_info[0].update_binding[0].key"), {})->path,
                 "graph.initializer[0]");
        QCOMPARE(follow(model.at("training_info[0].update_binding[0].value"), {})->path,
                 "training_info[0].algorithm.node[1]");
        QCOMPARE(follow(model.at("training_info[0].initialization_binding[0].value"), {})->path,
                 "training_info[0].initialization.node[0]");
        QCOMPARE(findReferences(model.at("graph.initializer[0].name"))->size(), 4);

        PG_VERIFY_CONTAINS(test::refusalOf(model.set("graph.initializer[0].name", "rate")), "has that name");
        PG_VERIFY_OK(model.set("graph.initializer[0].name", "weight"));
        PG_VERIFY_OK(model.set("graph.output[0].name", "out"));
        PG_VERIFY_OK(model.set("training_info[0].algorithm.node[1].output[0]", "updated"));
        QCOMPARE(model.read("training_info.algorithm.node.input"), "out|rate|weight|step");
        QCOMPARE(model.read("training_info.update_binding"), "weight = updated");
        QCOMPARE(model.read("training_info.initialization_binding"), "weight = next");
        QCOMPARE(model.warnings(), QStringList());

        PG_VERIFY_OK(model.set("training_info[0].initialization_binding[0].value", "updated"));
        PG_VERIFY_OK(model.set("training_info[0].algorithm.node[0].input[0]", "y"));
        QCOMPARE(model.warnings().size(), 2);
    }

    void followsAndRenamesAFunction() {
        test::Lensed model = test::Lensed::model("training.onnx");
        QCOMPARE(follow(model.at("graph.node[0].op_type"), {})->path, "functions[0]");
        QVERIFY(!canFollow(model.at("functions[0].node[0].op_type")));
        QCOMPARE(findReferences(model.at("functions[0]"))->at(0).path, "graph.node[0].op_type");
        PG_VERIFY_OK(model.set("functions[0].name", "Mul"));
        PG_VERIFY_OK(model.set("functions[0].name", "Times"));
        QCOMPARE(model.read("graph.node.op_type") + ' ' + model.read("functions.node.op_type"), "Times Mul");
    }

    void renamesAValueThroughSubgraphsUnlessShadowed() {
        test::Lensed edited = model();
        PG_VERIFY_OK(edited.set("graph.node[0].output[0]", "total"));
        PG_VERIFY_OK(edited.set("graph.initializer[0].name", "bias"));
        PG_VERIFY_OK(edited.set("graph.output[0].name", "result"));
        QCOMPARE(edited.read("..node.input"), "x|bias|x|total|\"\"|bias");
        QCOMPARE(edited.read("graph.input.name") + ' ' + edited.read("graph.value_info.name"),
                 "x|bias total");
        QCOMPARE(edited.read("graph.node.output"), "total|result");
        QCOMPARE(edited.read("graph.node[1].attribute[1].g.output.name"), "sum");
        QCOMPARE(edited.warnings(), QStringList());
    }

    void tellsRewiringFromRenaming() {
        test::Lensed edited = model();
        PG_VERIFY_OK(edited.set("graph.output[0].name", "sum"));
        PG_VERIFY_OK(edited.set("graph.node[0].name", "label"));
        PG_VERIFY_OK(edited.set("graph.node[1].input[0]", "gone"));
        QCOMPARE(edited.read("graph.node.output") + ' ' + edited.read("graph.input.name"), "sum|y x|w");
        PG_VERIFY_CONTAINS(edited.warnings().join('|'), "graph.node[1].input[0]: This input names “gone”");
        PG_VERIFY_CONTAINS(test::refusalOf(edited.set("graph.input[0].name", "inner")), "has that name");
    }

    void linksAndDescribes() {
        const test::Lensed linked = model();
        QCOMPARE(follow(linked.at("graph.node[1].attribute[0].g.node[0].input[0]"), {})->path,
                 "graph.node[0]");
        QCOMPARE(neighbourhoodOf(linked.at("graph.node[0]"))->consumers.at(0).label, "inner");
        QCOMPARE(linked.read("graph.input[0]"), "x · float32[N,3]");
        QStringList lines;
        for (const OverviewItem& item : *overviewOf(linked.root(), {}))
            lines << item.link.label + ' ' + item.link.detail;
        QCOMPARE(lines.join('|'), "IR version 0|Parameters 6 in 1 initializer|Inputs 1|Outputs 1|Weights 1 "
                                  "tensor|Operations 3 nodes of 3 kinds");
    }
};

PG_TEST_SUITE(OnnxLensTest)

} // namespace pg

#include "onnx_lens_test.moc"
