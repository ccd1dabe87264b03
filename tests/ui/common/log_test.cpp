#include "tests/support/opened.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/common/log.h"

#include <QDialog>
#include <QDir>
#include <QPlainTextEdit>

namespace pg {

class LogTest : public QObject {
    Q_OBJECT

    QtMessageHandler m_usualHandler = nullptr;

private Q_SLOTS:
    void init() {
        m_usualHandler = qInstallMessageHandler(nullptr);
        startLogging();
    }

    void cleanup() {
        startLogging(); // Closes the file.
        qInstallMessageHandler(m_usualHandler);
    }

    void namesFilesButNoValuesAndOpensFromTheMenu() {
        test::WindowFixture app;
        startLogFile();
        app.openBytes("broken.json", R"({"node": [{"name": "secret", "op": secret}]})");
        app.openBytes("damaged.pbtxt", "node { name: 'secret' op: secret attr { key: 'secret");
        const QString path = app.openBytes("graph.pb", test::graphOf({"secret", "b"}));
        app.setValue("node[1].name", "secret_too");
        QCOMPARE(app.save(), test::graphOf({"secret", "secret_too"}));
        app.setValue("node[1].name", "secret_three");
        test::writeFile(path, test::graphOf({"their secret"}));
        app.save();
        app.press(QKeySequence::Find);
        app.type("secret");

        app.trigger("help.log");
        const auto* dialog = app.find<QDialog>();
        QVERIFY(dialog && dialog->findChild<QPlainTextEdit*>());
        const QString shown = dialog->findChild<QPlainTextEdit*>()->toPlainText();
        for (const QString& line : {"Opened " + path, "Saved " + path, "Could not save " + path,
                                    "Could not open " + app.pathFor("broken.json")})
            QVERIFY2(shown.contains(line), qPrintable(shown));
        QVERIFY2(!shown.contains("secret"), qPrintable(shown));
    }

    void keepsThreeFilesOfAMebibyteAtMost() {
        startLogFile();
        for (int line = 0; line < 50; ++line)
            logInfo(QString(100'000, 'x'));
        const QFileInfoList files = QFileInfo(logFilePath()).dir().entryInfoList(QDir::Files);
        QCOMPARE(files.size(), 3);
        for (const QFileInfo& file : files)
            QVERIFY(file.size() <= 1 << 20);
    }
};

PG_TEST_SUITE(LogTest)

} // namespace pg

#include "log_test.moc"
