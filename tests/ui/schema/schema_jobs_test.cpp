#include "tests/support/schemas.h"
#include "tests/ui/support/window_fixture.h"

#include <QApplication>
#include <QClipboard>

namespace pg {

class SchemaJobsTest : public QObject {
    Q_OBJECT

    /// An order whose Any holds an item, as protoc encodes it.
    static std::string order(const std::string& email) {
        const test::SchemaFolder folder;
        const QString text =
            folder.write("order", "items { key: 'tea' value { count: 2 } } customer_email: '" + email +
                                      "' voucher { [type.googleapis.com/shop.Order.Item] { count: 7 } }"
                                      "history { key: 1700000000 value: STATUS_SENT }");
        return encoded(text);
    }

    static std::string encoded(const QString& textFile) {
        return test::protocOutput({"-I" + test::shopSchemas(), "--encode=shop.Order", "shop/order.proto"},
                                  textFile);
    }

private Q_SLOTS:
    void turnsACapturedPayloadIntoAFixture_data() {
        QTest::addColumn<QByteArray>("pasted");
        QTest::addColumn<QString>("prefix");
        const QByteArray bytes = QByteArray::fromStdString(order("ann@example.com"));
        const QByteArray framed = QByteArray(4, '\0') + static_cast<char>(bytes.size()) + bytes;
        QTest::newRow("base64") << bytes.toBase64() << "";
        QTest::newRow("hex in a gRPC frame") << framed.toHex(' ') << "[0].";
    }

    void turnsACapturedPayloadIntoAFixture() {
        QFETCH(QByteArray, pasted);
        QFETCH(QString, prefix);
        test::WindowFixture window;
        QApplication::clipboard()->setText(pasted);
        window.press(Qt::CTRL | Qt::SHIFT | Qt::Key_V);
        window.drop({test::shopSchemas()});
        window.answerByTyping("");
        window.press(Qt::CTRL | Qt::Key_T);
        QCOMPARE(window.session().interpretation()->type->fullName(), "shop.Order");

        window.goTo(prefix + "voucher.count");
        QCOMPARE(window.cell(1), "7");
        window.setValue(prefix + "customer_email", "redacted");
        if (prefix.isEmpty()) {
            window.trigger("edit.copyDocumentAs.base64");
        } else {
            window.goTo("[0]");
            window.trigger("edit.copyAs.base64");
        }
        QCOMPARE(QByteArray::fromBase64(QApplication::clipboard()->text().toLatin1()).toStdString(),
                 order("redacted"));

        window.answerFileDialog(window.pathFor("fixture.txtpb"));
        window.trigger("file.saveAs");
        QCOMPARE(encoded(window.pathFor("fixture.txtpb")), order("redacted"));
        QVERIFY(test::readFile(window.pathFor("fixture.txtpb")).find("count: 7") != std::string::npos);
        QCOMPARE(window.session().path(), window.pathFor("fixture.txtpb"));
        QVERIFY(!window.session().isModified() && window.session().root().hasFields());
    }

    void recoversTheSchemaOfAnUnknownMessageFromItsClient() {
        test::WindowFixture window;
        window.openBytes("capture.bin", order("ann@example.com"));
        QVERIFY(!window.session().interpretation()->type);
        window.goTo("5.2");
        window.clickButton("bool");
        QCOMPARE(window.cell(1), "true");
        window.trigger("pane.hex");
        window.goTo("2");
        window.answerByTyping("mail");
        window.press(Qt::ALT | Qt::Key_N);
        window.setValue("1.1", "ale");
        std::string expected = order("ann@example.com");
        expected.replace(expected.find("tea"), 3, "ale");
        QCOMPARE(window.save(), expected);

        window.drop({test::shopClient()});
        QVERIFY2(window.noticeText().contains("shop.Order fits"), qPrintable(window.noticeText()));
        window.answerByTyping("");
        window.press(Qt::CTRL | Qt::Key_T);
        window.goTo("items[\"ale\"].count");
        QCOMPARE(window.cell(1), "2");
        window.goTo("history[1700000000]");
        QCOMPARE(window.cell(1), "STATUS_SENT");
        QVERIFY(!window.session().isModified());
    }
};

PG_TEST_SUITE(SchemaJobsTest)

} // namespace pg

#include "schema_jobs_test.moc"
