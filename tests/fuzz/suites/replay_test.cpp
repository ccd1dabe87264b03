#include "tests/fuzz/targets/target.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRandomGenerator>

namespace pg {

/// Runs each fuzz target over its seeds and over tests/fuzz/findings/TARGET, without libFuzzer.
class FuzzReplayTest : public QObject {
    Q_OBJECT

    static std::string mutated(std::string input, QRandomGenerator& random) {
        const auto place = [&] { return random.bounded(static_cast<quint32>(input.size() + 1)); };
        const std::size_t at = place();
        const std::size_t length = 1 + random.bounded(6U);
        switch (random.bounded(4)) {
        case 0: return input.erase(at, length);
        case 1: return input.insert(at, input.substr(place(), length));
        case 2: return input.replace(at, 1, input.substr(place(), 1));
        default: return input.replace(at, 1, 1, static_cast<char>(random.bounded(256)));
        }
    }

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

    void holdsNearby_data() { holds_data(); }
    void holdsNearby() {
        QFETCH(QString, target);
        QFETCH(QByteArray, input);
        QRandomGenerator random(1);
        for (int round = 0; round < 25; ++round) {
            const std::string nearby = mutated(input.toStdString(), random);
            const Status status = fuzz::targets().at(target.toStdString()).run(nearby);
            QVERIFY2(status.ok(), status ? ""
                                         : qPrintable(status.error().describe() + ' ' +
                                                      QByteArray::fromStdString(nearby).toBase64()));
        }
    }
};

PG_TEST_SUITE(FuzzReplayTest)

} // namespace pg

#include "replay_test.moc"
