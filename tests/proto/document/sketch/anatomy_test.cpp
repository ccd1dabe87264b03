#include "proto/document/sketch/anatomy.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace pg {

class AnatomyTest : public QObject {
    Q_OBJECT

    /// A letter for each byte from `from` on: Tag, Length, Payload, Checksum, Damage or none.
    static QString letters(const std::string& bytes, Syntax syntax, const char* type = "", Offset from = 0) {
        const SchemaSetPtr schemas = SchemaSet::builtin();
        const Node root =
            Node::root(Snapshot(Rope(bytes), syntax),
                       std::make_shared<Interpretation>(Interpretation{schemas, schemas->find(type)}));
        QString roles(std::ssize(bytes), '-');
        for (const BytePart& part : anatomyOf(root, {from, std::ssize(bytes)}))
            for (Offset at = part.range.begin; at < part.range.end; ++at)
                roles[at] = QStringLiteral("TLPCD")[static_cast<int>(part.role)];
        return roles.mid(from);
    }

private Q_SLOTS:
    void tellsTheBytesApart_data() {
        QTest::addColumn<QByteArray>("hex");
        QTest::addColumn<QByteArray>("type");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* hex, const char* type, const char* expected) {
            QTest::newRow(name) << QByteArray(hex) << QByteArray(type) << expected;
        };
        row("nested", "08 96 01 1a 04 12 02 68 69", "", "TPPTLTLPP");
        row("padded", "88 00 01 12 81 00 78", "", "TTPTLLP");
        row("group", "1b 08 01 1c", "", "TTPT");
        row("damage", "08 01 0a", "", "TPD");
        row("packed", "0a 03 01 96 01", "tensorflow.Int64List", "TLPPP");
        row("map", "2a 07 0a 01 54 12 02 30 01", "tensorflow.NodeDef", "TLTLPTLTP");
        row("merged", "22 02 08 01 22 02 10 02", "tensorflow.GraphDef", "TLTPTLTP");
    }

    void tellsTheBytesApart() {
        QFETCH(QByteArray, hex);
        QFETCH(QByteArray, type);
        QFETCH(QString, expected);
        const std::string bytes = test::fromHex(hex.toStdString());
        QCOMPARE(letters(bytes, Syntax::Wire, type), expected);
    }

    void startsInTheMiddleOfAHeader() {
        QCOMPARE(letters(test::fromHex("88 00 01 12 81 00 78"), Syntax::Wire, "", 5), "LP");
    }

    void marksFramesAndBadChecksums() {
        const std::string head = "0200000000000000 78270b34 0801 ";
        QCOMPARE(letters(test::fromHex(head + "14275611"), Syntax::TfRecord), "LLLLLLLLLLLLTPCCCC");
        QCOMPARE(letters(test::fromHex(head + "14275612"), Syntax::TfRecord), "LLLLLLLLLLLLTPDDDD");
    }

    void namesAreTheTagsOfText() { QCOMPARE(letters("a: 12 b{c:3}", Syntax::Text), "TTTPP-TTTTPT"); }
};

PG_TEST_SUITE(AnatomyTest)

} // namespace pg

#include "anatomy_test.moc"
