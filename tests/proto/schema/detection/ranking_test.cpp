#include "proto/io/file_source.h"
#include "tests/support/opened.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/text_format.h>

namespace pg {

class RankingTest : public QObject {
    Q_OBJECT

    static SchemaSetPtr withUserFile(const pb::FileDescriptorProto& file) {
        const auto pool = std::make_shared<pb::DescriptorPool>();
        const std::vector files{pool->BuildFile(file)};
        return SchemaSet::withBuiltin({std::make_shared<const SchemaPool>("user.proto", pool, files)});
    }

    static SchemaSetPtr withUserTypes(const std::string& messages) {
        pb::FileDescriptorProto file;
        if (!pb::TextFormat::ParseFromString("name: 'user.proto' package: 'u' " + messages, &file))
            qFatal("The test's schema is malformed.");
        return withUserFile(file);
    }

    static std::string detect(const std::string& bytes, const QString& name = {},
                              const SchemaSetPtr& schemas = SchemaSet::builtin()) {
        return test::typeNameOf(test::granted(openBytes(Rope(bytes), name, {.schemas = schemas})));
    }

    static std::string sample(const QString& name) {
        return test::readFile(test::projectPath("resources/samples/" + name));
    }

    static constexpr const char* pointType =
        "message_type { name: 'Point' field { name: 'x' number: 1 type: TYPE_INT32 }"
        "field { name: 'label' number: 2 type: TYPE_STRING } }";

private Q_SLOTS:
    void detectsTheSamplesByContentWhateverTheyAreCalled() {
        for (const auto& [name, type] :
             {std::pair("model.ckpt.meta", "tensorflow.MetaGraphDef"),
              {"constants.pb", "tensorflow.GraphDef"},
              {"train.tfrecord", "tensorflow.Example"},
              {"two_outputs/saved_model.pb", "tensorflow.SavedModel"},
              {"keras_saved_model/fingerprint.pb", "tensorflow.FingerprintDef"},
              {"projector_config.pbtxt", "tensorboard.projector.ProjectorConfig"}}) {
            QCOMPARE(detect(sample(name), "data.pb"), type);
            QCOMPARE(detect(sample(name), "saved_model.onnx"), type);
        }
    }

    void seesThroughOneHugeSubmessageEvenWhenItIsCutOrDamaged() {
        const std::string model =
            "\x08\x01" +
            test::wireField(2, test::wireField(2, test::graphOf({"a", "b"}, 4 << 20) + test::graphOf({"c"})));
        std::string damaged = model;
        damaged.replace(damaged.size() - test::graphOf({"c"}).size(), 2, "\xff\xff");
        for (const std::string& bytes : {model, model.substr(0, 1000), damaged})
            QCOMPARE(detect(bytes), "tensorflow.SavedModel");
    }

    void toleratesAFewUnknownOrMisspeltFields() {
        QCOMPARE(detect(sample("constants.pb") + test::wireField(999, "new")), "tensorflow.GraphDef");
        QCOMPARE(detect("node { name: 'a' op: 'Add' inptu: 'x' attr { key: 'T' value { type: DT_FLOAT } } }"),
                 "tensorflow.GraphDef");
    }

    void toleratesAnExtraKeyInShortJson() {
        QCOMPARE(
            detect(
                R"({"note": "x", "node": [{"name": "a", "op": "Add", "input": ["b"], "attr": {"T": {"type": 1}}}]})"),
            "tensorflow.GraphDef");
    }

    void namesNoTypeOnLittleEvidence() {
        for (const std::string& bytes :
             {test::fromHex("08 01"), test::fromHex("0a 02 68 69"), test::fromHex("08 01 12 01 78"),
              std::string("name: 'x'"), std::string("node { calculator: 'A' input_stream: 'b' }")})
            QCOMPARE(detect(bytes, "graph.pb"), "none");
    }

    void letsANameTipTheBalance() {
        const std::string tensor = test::fromHex("10 09 42 04 636f6e64 4a 01 01");
        QCOMPARE(detect(tensor), "none");
        QCOMPARE(detect(tensor, "/data/input_0.pb"), "onnx.TensorProto");
    }

    void takesAHeaderAsAHintOnly() {
        QCOMPARE(detect("# proto-message: NodeDef\nname: 'x'\n"), "tensorflow.NodeDef");
        QCOMPARE(detect("# proto-message: tensorflow.SaverDef\n"), "tensorflow.SaverDef");
        QCOMPARE(detect("# proto-message: NodeDef\ncolour: 'red'\n"), "none");
        QCOMPARE(detect("# proto-message: NodeDef\n" + sample("projector_config.pbtxt")),
                 "tensorboard.projector.ProjectorConfig");
    }

    void picksTheUsersTypeOnlyWhenItStandsAlone() {
        const std::string point = test::fromHex("08 01 12 01 78");
        QCOMPARE(detect(point, {}, withUserTypes(pointType)), "u.Point");
        const std::string twin = QByteArray(pointType).replace("Point", "Twin").toStdString();
        QCOMPARE(detect(point, {}, withUserTypes(pointType + twin)), "none");
        QCOMPARE(detect(sample("constants.pb"), {}, withUserTypes(pointType)), "tensorflow.GraphDef");
    }

    void prefersTheUsersCopyOfABuiltInType() {
        pb::FileDescriptorProto file;
        SchemaSet::builtin()->find("tensorflow.CheckpointState")->descriptor().file()->CopyTo(&file);
        file.set_package("mine");
        const std::string state = "model_checkpoint_path: 'a'\nall_model_checkpoint_paths: 'a'\n";
        const Document document = test::openContent(state);
        const SchemaSetPtr schemas = withUserFile(file);
        const Ranking ranking = rankTypes(document.history.current(), "checkpoint", *schemas);
        QVERIFY(ranking.choice && ranking.choice->full_name() == "mine.CheckpointState");
        QVERIFY(std::ranges::is_sorted(ranking.candidates, std::greater(), &Candidate::score));
    }

    void isNotMisledByThousandsOfUnrelatedTypes() {
        constexpr int count = 10'000;
        QRandomGenerator random(3);
        pb::FileDescriptorProto file;
        file.set_name("many.proto");
        for (int i = 0; i < count; ++i) {
            pb::DescriptorProto& message = *file.add_message_type();
            message.set_name('M' + std::to_string(i));
            for (int number = 1 + random.bounded(8); number > 0; --number) {
                using Field = pb::FieldDescriptorProto;
                Field& field = *message.add_field();
                field.set_name('f' + std::to_string(number));
                field.set_number(number);
                field.set_label(random.bounded(3) ? Field::LABEL_OPTIONAL : Field::LABEL_REPEATED);
                field.set_type(std::array{Field::TYPE_INT64, Field::TYPE_STRING,
                                          Field::TYPE_MESSAGE}[random.bounded(3)]);
                if (field.type() == Field::TYPE_MESSAGE)
                    field.set_type_name(".M" + std::to_string(random.bounded(count)));
            }
        }
        const SchemaSetPtr schemas = withUserFile(file);
        QCOMPARE(detect(sample("model.ckpt.meta"), {}, schemas), "tensorflow.MetaGraphDef");
        QCOMPARE(detect(sample("train.tfrecord"), {}, schemas), "tensorflow.Example");
        QCOMPARE(detect(test::fromHex("08 01 12 01 78"), {}, schemas), "none");
    }
};

PG_TEST_SUITE(RankingTest)

} // namespace pg

#include "ranking_test.moc"
