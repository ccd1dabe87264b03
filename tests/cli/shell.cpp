#include "tests/cli/shell.h"

namespace pg::test {

Shell::Shell() {
    environment.insert("XDG_CACHE_HOME", path("cache"));
    environment.remove("DISPLAY");
}

Outcome Shell::runProgram(const QString& program, const QStringList& arguments,
                          std::string_view input) const {
    QProcess process;
    process.setWorkingDirectory(m_folder.path());
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    process.write(input.data(), std::ssize(input));
    process.closeWriteChannel();
    const bool hasEnded = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {hasEnded ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            QString::fromUtf8(process.readAllStandardError())};
}

Outcome Shell::run(const QStringList& arguments, std::string_view input) const {
    return runProgram(PROTOGLASS_PGLASS, arguments, input);
}

Outcome Shell::runTyped(const QStringList& arguments, std::string_view input) const {
    return run(QStringList{"--schema", projectPath("tests/data/kinds"), "--type", "t.M"} + arguments, input);
}

std::string Shell::edit(const QStringList& commandAndArguments, std::string_view input) const {
    const Outcome outcome = runTyped(
        QStringList{commandAndArguments.front(), "-", "-o", "-"} + commandAndArguments.mid(1), input);
    return outcome.status == 0
               ? outcome.out
               : outcome.out + "exit " + std::to_string(outcome.status) + ' ' + outcome.err.toStdString();
}

QString samplePath(const QString& name) {
    return projectPath("resources/samples/" + name);
}

} // namespace pg::test
