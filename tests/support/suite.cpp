#include "tests/support/suite.h"

#include <QFileInfo>
#include <QStandardPaths>

#include <iostream>
#include <map>

namespace pg::test {
namespace {

std::map<QString, SuiteFactory>& suites() {
    static std::map<QString, SuiteFactory> registered;
    return registered;
}

} // namespace

bool registerSuite(const char* sourceFile, SuiteFactory factory) noexcept {
    return suites().emplace(QFileInfo(QString::fromUtf8(sourceFile)).baseName(), factory).second;
}

int runSuite(int argc, char** argv) {
    const auto found = argc > 1 ? suites().find(QString::fromUtf8(argv[1])) : suites().end();
    if (found == suites().end()) {
        std::cerr << "Name one of these suites:\n";
        for (const auto& [name, factory] : suites())
            std::cerr << "  " << name.toStdString() << '\n';
        return 2;
    }
    qputenv("QT_ASSUME_STDERR_HAS_CONSOLE", "1"); // Otherwise Windows sends the results to a debugger.
    QStandardPaths::setTestModeEnabled(true);
    return QTest::qExec(found->second().get(), argc - 1, argv + 1);
}

} // namespace pg::test
