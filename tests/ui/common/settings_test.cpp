#include "tests/support/suite.h"
#include "ui/common/settings.h"

#include <QSettings>

namespace pg {

class SettingsTest : public QObject {
    Q_OBJECT

    static QSettings file() { return QSettings(Settings::fileName(), QSettings::IniFormat); }

private Q_SLOTS:
    void init() {
        Settings().remove({});
        Settings::flush();
    }

    void aChangeCountsAtOnceAndReachesTheFile() {
        for (int i = 0; i < 5; ++i) {
            Settings().setValue("a/number", i);
            QCOMPARE(Settings().value("a/number").toInt(), i);
        }
        Settings::flush();
        QCOMPARE(file().value("v1/a/number").toInt(), 4);
    }

    void removesAKeyWithThoseUnderIt() {
        for (const char* key : {"tabs/one", "tabs/two", "tabsize"})
            Settings().setValue(key, 1);
        Settings().remove("tabs");
        QVERIFY(!Settings().contains("tabs/one"));
        Settings::flush();
        QCOMPARE(file().allKeys(), QStringList("v1/tabsize"));
    }

    void seesAndKeepsWhatAnotherWindowWrote() {
        file().setValue("v1/theirs", "x");
        QCOMPARE(Settings().value("theirs").toString(), "x");
        Settings().setValue("ours", "y");
        Settings::flush();
        QCOMPARE(file().allKeys(), QStringList({"v1/ours", "v1/theirs"}));
    }
};

PG_TEST_SUITE(SettingsTest)

} // namespace pg

#include "settings_test.moc"
