#include "tests/support/suite.h"
#include "ui/shell/theme/theme.h"

#include <QApplication>
#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // Suites run side by side, so each keeps what the window stores in a place of its own.
    const QTemporaryDir home;
    qputenv("HOME", QFile::encodeName(home.path()));
    QStandardPaths::setTestModeEnabled(true);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home.filePath("settings"));

    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setApplicationName(QStringLiteral("protoglass-test-%1").arg(argc > 1 ? argv[1] : ""));
    // Windows takes no notice of HOME. There, the name above parts the suites, and this parts the runs.
    for (const auto location : {QStandardPaths::AppDataLocation, QStandardPaths::AppLocalDataLocation}) {
        if (const QString folder = QStandardPaths::writableLocation(location);
            folder.contains("protoglass-test-"))
            QDir(folder).removeRecursively();
    }
    pg::installLook();
    return pg::test::runSuite(argc, argv);
}
