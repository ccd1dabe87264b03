#include "proto/document/lens/byte_storage.h"
#include "tests/support/lensed.h"

#include <QRandomGenerator>

namespace pg {

class TfTensorLensTest : public QObject {
    Q_OBJECT

    static test::Lensed tensor(const std::string& dtype, Count size, const std::string& values) {
        return {"tensorflow.TensorProto",
                "dtype: " + dtype + " tensor_shape { dim { size: " + std::to_string(size) + " } } " + values,
                test::testedSyntax()};
    }

private Q_SLOTS:
    void initTestCase_data() { test::addSyntaxRows(); }

    void readsEveryStorageForm() {
        QCOMPARE(tensor("DT_FLOAT", 4, "float_val: [1, 2]").values("."), "1 2 2 2");
        QCOMPARE(tensor("DT_FLOAT", 2, "").values("."), "0 0");
        QCOMPARE(tensor("DT_FLOAT", 1, "float_val: [1, 2]").values("."), "1");
        QCOMPARE(tensor("DT_INT8", 1, R"(int_val: 9 tensor_content: '\377')").values("."), "-1");
        QCOMPARE(tensor("DT_HALF", 1, "half_val: 15360").values("."), "1");
        QCOMPARE(tensor("DT_BFLOAT16", 1, "half_val: 16256").values("."), "1");
        QCOMPARE(tensor("DT_FLOAT8_E4M3FN", 3, R"(float8_val: '\x38\x7f')").values("."), "1 nan nan");
        QCOMPARE(tensor("DT_INT4", 2, R"(tensor_content: '\x01\x0e')").values("."), "1 -2");
        QCOMPARE(tensor("DT_UINT8", 1, "int_val: 300").values("."), "44");
        QCOMPARE(tensor("DT_COMPLEX64", 2, "scomplex_val: [1, -2]").values("."), "1-2j 1-2j");
        QCOMPARE(tensor("DT_STRING", 2, R"(tensor_content: '\001\002abc')").values("."), "a bc");
        QCOMPARE(tensor("DT_UINT64", 1, "uint64_val: 18446744073709551615").values("."),
                 "18446744073709551615");
    }

    void explainsDataThatDoesNotFit() {
        const test::Lensed cut = tensor("DT_FLOAT", 2, "tensor_content: 'abcd'");
        PG_VERIFY_CONTAINS(cut.values("."), "float32[2] takes 8 bytes, but it has 4");
        PG_VERIFY_CONTAINS(cut.warnings().join('|'), "does not fit its shape");
        PG_VERIFY_CONTAINS(tensor("DT_FLOAT", 1, "float_val: [1, 2]").warnings().join('|'),
                           "takes 1 values, but it has 2");
        PG_VERIFY_CONTAINS(tensor("DT_STRING", 1000000000000, "tensor_content: 'abc'").values("."),
                           "does not fit");
        PG_VERIFY_CONTAINS(tensor("DT_FLOAT", -1, "").values("."), "No tensor can have the shape [?]");
        QCOMPARE(tensor("DT_RESOURCE", 1, "").warnings(), QStringList());
    }

    void settingAnElementChangesNoOther() {
        const std::vector<std::array<std::string, 3>> forms = {
            {"DT_FLOAT", "", ""},
            {"DT_DOUBLE", "double_val: [1, 2]", ""},
            {"DT_HALF", "half_val: 15360", ""},
            {"DT_INT8", "tensor_content: 'abcdef'", ""},
            {"DT_FLOAT8_E5M2", "float8_val: '<'", ""},
            {"DT_COMPLEX128", "dcomplex_val: [1, 2]", "+1j"},
            {"DT_STRING", "string_val: 'x'", "s"},
            {"DT_STRING", R"(tensor_content: '\1\1\1\1\1\1abcdef')", "s"},
            {"DT_INT4", "int_val: -1", ""}};
        QRandomGenerator random(6);
        for (const auto& [dtype, values, ending] : forms) {
            test::Lensed edited = tensor(dtype, 6, values);
            QStringList expected = edited.values(".").split(' ');
            for (int round = 0; round < 8; ++round) {
                const int index = random.bounded(std::min(6, round + 2));
                expected[index] = QString::number(random.bounded(-7, 8)) + QString::fromStdString(ending);
                PG_VERIFY_OK(edited.setElement(".", index, expected[index].toStdString()));
                QCOMPARE(edited.values("."), expected.join(' '));
            }
        }
    }

    void spellsOutARepeatedValueOnlyAsFarAsNeeded() {
        test::Lensed huge = tensor("DT_FLOAT", 1000000000000, "float_val: 3");
        PG_VERIFY_OK(huge.setElement(".", 1, "4"));
        QCOMPARE(huge.read("float_val"), "3|4|3");
        PG_VERIFY_CONTAINS(test::refusalOf(huge.setElement(".", 999999999, "4")), "more than 2 GiB");

        test::Lensed large = tensor("DT_UINT8", 20000, "int_val: 3");
        PG_VERIFY_OK(large.setElement(".", 19998, "4"));
        QCOMPARE(large.at("tensor_content").string(), std::string(19998, '\3') + "\4\3");
        QVERIFY(!large.at("int_val").isPresent());
    }

    void takesAnotherTensorInItsOwnType() {
        test::Lensed target = tensor("DT_INT16", 2, "int_val: 1");
        const auto assign = [&](const std::string& values) {
            const TensorPtr source = *openTensor(tensor("DT_DOUBLE", 3, values).root(), {});
            return target.edit(
                [&](Edit& edit) { return (*openTensor(target.root(), {}))->assign(edit, *source); });
        };
        PG_VERIFY_CONTAINS(test::refusalOf(assign("double_val: [1, 2.5]")), "Element [1]");
        PG_VERIFY_OK(assign("double_val: [-300, 30000]"));
        QCOMPARE(target.read("."), "int16[3] · [-300, 30000, 30000]");
    }

    void matchesWhatTensorFlowReads() {
        PG_REQUIRE_SHARED();
        const QString folder = test::sharedPath("corpus/made-with-tensorflow/tensors") + '/';
        const test::Lensed graph = test::Lensed::open(folder + "constants.pb");
        const QStringList rows =
            QString::fromStdString(test::readFile(folder + "expected.tsv")).trimmed().split('\n').mid(1);
        QCOMPARE(rows.size(), graph.at("node").count());
        for (const QString& row : rows) {
            QStringList cells = row.split('\t');
            const Result<TensorPtr> opened =
                openTensor(graph.at("node[name=\"" + cells[0].toStdString() + "\"]"), {});
            PG_VERIFY_OK(opened);
            QCOMPARE(describeShape((*opened)->shape()), cells[1].remove(' '));
            const QStringList values = cells[2].mid(1).chopped(1).split(", ", Qt::SkipEmptyParts);
            QCOMPARE(values.size(), (*opened)->count());
            for (Count i = 0; i < values.size(); ++i)
                QCOMPARE((*opened)->element(i),
                         *(*opened)->type().parse(QString(values[i]).remove('\'').toStdString()));
        }
    }
};

PG_TEST_SUITE(TfTensorLensTest)

} // namespace pg

#include "tf_tensor_lens_test.moc"
