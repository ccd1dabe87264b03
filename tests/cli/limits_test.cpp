#include "proto/io/compression.h"
#include "tests/cli/shell.h"
#include "tests/support/opened.h"
#include "tests/support/suite.h"

#include <QtEndian>

namespace pg {

/// Small files that ask for much. Where the system can cap memory, the program gets 1 GB.
class LimitsTest : public QObject {
    Q_OBJECT

    static test::Outcome runCapped(const test::Shell& shell, const QStringList& arguments) {
#if defined(Q_OS_LINUX) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
        return shell.runProgram(
            "sh", QStringList{"-c", R"(ulimit -d 1000000 && exec "$0" "$@")", PROTOGLASS_PGLASS} + arguments);
#else
        return shell.run(arguments);
#endif
    }

    static QByteArray compressedZeros(int megabytes) {
        StringSink out;
        const auto sink = deflatingSink(Codec::Zstd, out);
        const bool isWritten = sink->write(std::string(10'000'000, '\0')) && sink->finish();
        return isWritten ? QByteArray::fromStdString(out.take()).repeated(megabytes / 10) : QByteArray();
    }

    static void addCase(const char* name, const QString& command, const QByteArray& file,
                        const QString& words) {
        QTest::newRow(name) << command << file << words;
    }

    static void addNestingCases() {
        const QString check = "check --type google.protobuf.DescriptorProto";
        std::string nested;
        for (int depth = 0; depth < 5000; ++depth)
            nested = test::wireField(3, nested);
        addCase("messages", check, QByteArray::fromStdString(nested), "more than 256 deep");
        addCase("groups", check,
                QByteArray("\x93\x01").repeated(100'000) + QByteArray("\x94\x01").repeated(100'000),
                "more than 256 deep");
        addCase("text", check, QByteArray("nested_type{").repeated(5000) + QByteArray(5000, '}'),
                "more than 256 deep");
        addCase("path", "get --type none " + QString("a.").repeated(2000) + 'a', "\x08\x01", "steps");
    }

    static void addInflationCases() {
        addCase("inflation", "check", compressedZeros(4000), "more than 1 GB");
        const QByteArray frame = compressedZeros(4000);
        QByteArray header(5, '\1');
        qToBigEndian<quint32>(frame.size(), header.data() + 1);
        addCase("frame", "check --framing grpc", header + frame, "200 MiB");
        std::string wrapped = "\x08\x01";
        for (int layer = 0; layer < 5; ++layer)
            wrapped = deflateFrame(wrapped, Rope().span());
        addCase("wrappings", "check", QByteArray::fromStdString(wrapped), "more than 4 times");
    }

    static void addDeclaredSizeCases() {
        const auto addPrefix = [](const char* framing, const char* hex) {
            addCase(framing, QString("check --encoding binary --framing ") + framing,
                    QByteArray::fromHex(hex), "cut short");
        };
        addPrefix("none", "0a ffffffff07 61");
        addPrefix("delimited", "ffffffff07 61");
        addPrefix("grpc", "00 7fffffff 61");

        const QString tensor = "tensor --type tensorflow.TensorProto --to npy -o out.npy .";
        const auto square = [](const QByteArray& side) {
            return "dtype: DT_FLOAT tensor_shape { " + ("dim { size: " + side + " } ").repeated(2) + "} ";
        };
        addCase("short tensor", tensor, square("1000000") + "tensor_content: 'abcd'",
                "does not fit its shape");
        addCase("countless tensor", tensor, square("4000000000000") + "float_val: 1",
                "No tensor can have the shape");
    }

private Q_SLOTS:
    void refusesClearly_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("words");
        addNestingCases();
        addInflationCases();
        addDeclaredSizeCases();
        addCase("regex", "find --regex ((a{100}){100}){100}", "\x08\x01", "not a valid regular expression");
    }
    void refusesClearly() {
        QFETCH(QString, command);
        QFETCH(QByteArray, file);
        QFETCH(QString, words);
        const test::Shell shell;
        shell.write("input", file.toStdString());
        QStringList arguments = command.split(' ');
        arguments.insert(1, "input");
        const test::Outcome outcome = runCapped(shell, arguments);
        QVERIFY2(outcome.status == 1 || outcome.status == 2, qPrintable(outcome.err));
        PG_VERIFY_SAYS(QString::fromStdString(outcome.out) + outcome.err, words);
    }

    void matchesWithoutBacktracking() {
        const test::Shell shell;
        shell.write("input", test::wireField(1, std::string(100'000, 'a') + '!'));
        PG_VERIFY_EXIT(runCapped(shell, {"find", "input", "--type", "none", "--regex", "(a+)+$"}), 1);
    }
};

PG_TEST_SUITE(LimitsTest)

} // namespace pg

#include "limits_test.moc"
