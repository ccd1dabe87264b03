#include "tests/fuzz/targets/target.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

#include <QDir>

namespace pg {

/// Runs each fuzz target over its seeds and over tests/fuzz/findings/TARGET, without libFuzzer.
class ReplayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void holds_data() {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QByteArray>("input");
        for (const auto& [name, target] : fuzz::targets()) {
            const QString targetName = QString::fromStdString(name);
            int index = 0;
            for (const std::string& seed : target.seeds())
                QTest::addRow("%s seed %d", name.c_str(), index++)
                    << targetName << QByteArray::fromStdString(seed);
            for (const QFileInfo& file :
                 QDir(test::projectPath("tests/fuzz/findings/" + targetName)).entryInfoList(QDir::Files))
                QTest::addRow("%s %s", name.c_str(), qPrintable(file.fileName()))
                    << targetName << QByteArray::fromStdString(test::readFile(file.filePath()));
        }
    }
    void holds() {
        QFETCH(QString, target);
        QFETCH(QByteArray, input);
        PG_VERIFY_OK(fuzz::targets().at(target.toStdString()).run(input.toStdString()));
    }
};

PG_TEST_SUITE(ReplayTest)

} // namespace pg

#include "replay_test.moc"
