#include "proto/document/lens/npy.h"
#include "tests/support/lensed.h"

namespace pg {

class NpyTest : public QObject {
    Q_OBJECT

    static Rope npy(const std::string& header, const std::string& hex) {
        return Rope(std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header +
                    test::fromHex(hex));
    }

    static std::string exported(const std::string& text) {
        StringSink sink;
        const test::Lensed tensor("tensorflow.TensorProto", text);
        const Status status = writeNpy(**openTensor(tensor.root(), {}), sink);
        return status ? sink.take() : status.error().message.toStdString();
    }

private Q_SLOTS:
    void writesAnAlignedHeaderAndWidensWhatNumpyLacks() {
        const std::string file =
            exported("dtype: DT_BFLOAT16 tensor_shape { dim { size: 2 } } half_val: 16256");
        QVERIFY(file.find("{'descr': '<f4', 'fortran_order': False, 'shape': (2, ), }") == 10);
        QCOMPARE(file.size(), 128 + 8);
        QCOMPARE(test::toHex(file.substr(127)), "0a 00 00 80 3f 00 00 80 3f");
        QCOMPARE(test::valuesOf(readNpy(Rope(exported("dtype: DT_INT4 int_val: -3")))), "-3");
    }

    void keepsStringsOrRefuses() {
        const std::string shape = "dtype: DT_STRING tensor_shape { dim { size: 2 } } ";
        QCOMPARE(test::valuesOf(readNpy(Rope(exported(shape + "string_val: ['a', 'bcd']")))), "a bcd");
        QVERIFY(exported(shape + R"(string_val: 'a\0')").starts_with("String [0] ends in a zero byte"));
    }

    void readsEitherByteOrderAndAxisOrder() {
        QCOMPARE(test::valuesOf(readNpy(
                     npy("{'descr': '>i2', 'fortran_order': False, 'shape': (2,), }", "01 00 ff fe"))),
                 "256 -2");
        QCOMPARE(test::valuesOf(readNpy(
                     npy("{'descr': '|u1', 'fortran_order': True, 'shape': (2, 3), }", "01 04 02 05 03 06"))),
                 "1 2 3 4 5 6");
        QCOMPARE(test::valuesOf(readNpy(npy("{'descr': '<U2', 'fortran_order': False, 'shape': (), }",
                                            "e9 00 00 00 00 00 00 00"))),
                 "é");
    }

    void refusesHeadersThatWouldCostTimeOrMemory() {
        const auto complaint = [](const std::string& header) {
            return test::valuesOf(readNpy(npy(header, "00 00 00 00")));
        };
        PG_VERIFY_CONTAINS(complaint("{'descr': '<U999999999', 'shape': (1,), }"), "cut short");
        PG_VERIFY_CONTAINS(complaint("{'descr': '<f4', 'shape': (" + std::string(100, '1') + "), }"),
                           "plain numbers");
        PG_VERIFY_CONTAINS(
            complaint("{'descr': '<f4', 'shape': (" + QByteArray("1,").repeated(65).toStdString() + "), }"),
            "64 axes");
    }

    void refusesWhatItCannotRead() {
        PG_VERIFY_CONTAINS(test::valuesOf(readNpy(Rope(std::string("PK\3\4 an archive")))), "not a .npy");
        PG_VERIFY_CONTAINS(
            test::valuesOf(readNpy(npy("{'descr': '|O', 'fortran_order': False, 'shape': (1,), }", "00"))),
            "plain numbers");
        PG_VERIFY_CONTAINS(test::valuesOf(readNpy(npy(
                               "{'descr': '<f4', 'fortran_order': False, 'shape': (9999999999,), }", "00"))),
                           "cut short");
    }
};

PG_TEST_SUITE(NpyTest)

} // namespace pg

#include "npy_test.moc"
