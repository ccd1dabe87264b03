#include "proto/document/convert/transcode.h"
#include "tests/support/lensed.h"

namespace pg {

class TfSignatureLensTest : public QObject {
    Q_OBJECT

    static constexpr const char* signature = R"(meta_graphs[0].signature_def["serving_default"])";

    static inline const std::string bare =
        "..nodes[bare_concrete_function.concrete_function_name~\"wrapper\"].bare_concrete_function";

    static test::Lensed model() {
        const test::Lensed sample = test::Lensed::sample("two_outputs/saved_model.pb");
        return {"tensorflow.SavedModel", textForReading(sample.root()), test::testedSyntax()};
    }

    static std::string wrapperOf(const test::Lensed& model) {
        return "..function[signature.name=\"" + model.read(bare + ".concrete_function_name").toStdString() +
               "\"]";
    }

private Q_SLOTS:
    void initTestCase_data() { test::addSyntaxRows(); }

    void renamesASignatureInTheObjectGraph() {
        test::Lensed edited = model();
        PG_VERIFY_OK(edited.rename(signature, "predict"));
        QCOMPARE(edited.read("..children[local_name~\"predict|serving\"].local_name"), "predict");
        PG_VERIFY_CONTAINS(
            test::refusalOf(edited.rename(R"(meta_graphs[0].signature_def["__saved_model_init_op"])", "x")),
            "by name");
    }

    void keepsTheFunctionWhenTheOrderStays() {
        test::Lensed edited = model();
        PG_VERIFY_OK(edited.rename(signature + std::string(".outputs[\"doubled\"]"), "double"));
        QVERIFY(edited.at("meta_graphs[0].graph_def").hasSameBytes(model().at("meta_graphs[0].graph_def")));
        PG_VERIFY_CONTAINS(edited.read("..output_signature.dict_value.fields[\"double\"].tensor_spec_value"),
                           "double · float32");
    }

    void reordersTheResultsOfACopyWhenTheOrderChanges() {
        test::Lensed edited = model();
        const std::string original = wrapperOf(edited);
        PG_VERIFY_OK(edited.rename(signature + std::string(".outputs[\"doubled\"]"), "twice"));
        QCOMPARE(edited.read(wrapperOf(edited) + ".signature.output_arg.name"), "identity_1|identity");
        QCOMPARE(edited.read(original + ".signature.output_arg.name"), "identity|identity_1");

        const Count functions = edited.at("meta_graphs[0].graph_def.library.function").count();
        PG_VERIFY_OK(edited.rename(signature + std::string(".outputs[\"shifted\"]"), "zoomed"));
        QCOMPARE(edited.read(wrapperOf(edited) + ".signature.output_arg.name"), "identity|identity_1");
        QCOMPARE(edited.at("meta_graphs[0].graph_def.library.function").count(), functions);
    }

    void reordersTheArgumentsOfACopy() {
        test::Lensed edited = model();
        PG_VERIFY_OK(edited.rename(signature + std::string(".inputs[\"a\"]"), "z"));
        QCOMPARE(edited.read(wrapperOf(edited) + ".signature.input_arg.name"), "b|a|unknown");
        QCOMPARE(edited.read(wrapperOf(edited) + ".arg_attr[1].attr[\"_user_specified_name\"].s"), "z");
        QCOMPARE(edited.read(bare + ".argument_keywords"), "b|z");
        QCOMPARE(edited.read(bare + "..list_value.values.string_value"), "b|z");
    }

    void refusesWhatItCannotKeepTheSame() {
        test::Lensed edited = model();
        PG_VERIFY_CONTAINS(
            test::refusalOf(edited.rename(signature + std::string(".inputs[\"a\"]"), "my input")),
            "Python argument");
        PG_VERIFY_OK(edited.edit([&](Edit& edit) {
            return edit.duplicate(edited.at("..children[local_name=\"serving_default\"]"));
        }));
        PG_VERIFY_CONTAINS(
            test::refusalOf(edited.rename(signature + std::string(".outputs[\"doubled\"]"), "z")),
            "also serves another");
    }
};

PG_TEST_SUITE(TfSignatureLensTest)

} // namespace pg

#include "tf_signature_lens_test.moc"
