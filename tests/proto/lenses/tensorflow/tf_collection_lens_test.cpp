#include "tests/support/lensed.h"

namespace pg {

class TfCollectionLensTest : public QObject {
    Q_OBJECT

    static test::Lensed model() {
        const std::string variables = R"(value { bytes_list { value: '\n\003v:0' value: '\n\003w:0' } } })";
        return {"tensorflow.MetaGraphDef",
                "collection_def { key: 'variables' " + variables +
                    "collection_def { key: 'trainable_variables' " + variables +
                    "collection_def { key: 'notes' " + variables,
                test::testedSyntax()};
    }

    static std::string value(const std::string& key, int index = 0) {
        return "collection_def[\"" + key + "\"].bytes_list.value[" + std::to_string(index) + "]";
    }

private Q_SLOTS:
    void initTestCase_data() { test::addSyntaxRows(); }

    void opensBytesByTheirKey() {
        QCOMPARE(model().read(value("variables", 1) + ".variable_name"), "w:0");
        QCOMPARE(model().read("collection_def[\"variables\"]"), "bytes_list · 2 × VariableDef");
        QVERIFY(!model().at(value("notes")).hasFields());
    }

    void keepsTheCopiesOfAVariableIdentical() {
        test::Lensed edited = model();
        const std::string before = edited.at(value("variables")).string();
        const auto copiesAgree = [&] {
            return edited.at(value("variables")).string() == edited.at(value("trainable_variables")).string();
        };
        PG_VERIFY_OK(edited.set(value("variables") + ".save_slice_info_def.full_shape[+]", "3"));
        QVERIFY(copiesAgree());
        PG_VERIFY_OK(edited.edit([&](Edit& edit) -> Status {
            PG_TRY(edit.setFromText(edited.at(value("variables") + ".trainable"), "true"));
            PG_TRY(edit.setFromText(edited.at(value("trainable_variables") + ".is_resource"), "true"));
            return edit.remove(edited.at(value("trainable_variables") + ".variable_name"));
        }));
        QVERIFY(copiesAgree());
        QCOMPARE(edited.read(value("trainable_variables") + ".trainable"), "true");
        QCOMPARE(edited.at(value("notes")).string(), before);
        QCOMPARE(edited.read(value("trainable_variables", 1)), "w:0");
    }

    void leavesOtherCollectionsAloneWhenAVariableLeavesOne() {
        test::Lensed edited = model();
        PG_VERIFY_OK(
            edited.edit([&](Edit& edit) { return edit.remove(edited.at(value("trainable_variables"))); }));
        QCOMPARE(edited.read("collection_def[\"variables\"].bytes_list.value"), "v:0|w:0");
    }
};

PG_TEST_SUITE(TfCollectionLensTest)

} // namespace pg

#include "tf_collection_lens_test.moc"
