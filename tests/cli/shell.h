#pragma once

#include "tests/support/files.h"

#include <QProcess>
#include <QTemporaryDir>

namespace pg::test {

struct Outcome {
    int status = -1; ///< Stays so after a crash.
    std::string out;
    QString err;
};

/// Runs the real pglass in a folder of its own.
class Shell {
public:
    Shell();

    Outcome run(const QStringList& arguments, std::string_view input = {}) const;
    Outcome runProgram(const QString& program, const QStringList& arguments,
                       std::string_view input = {}) const;

    /// With the schemas of tests/data/kinds, and t.M as the type.
    Outcome runTyped(const QStringList& arguments, std::string_view input = {}) const;

    /// Edits a t.M on standard input; gives the result, or "exit N" and the complaint.
    std::string edit(const QStringList& commandAndArguments, std::string_view input) const;

    QString path(const QString& name) const { return m_folder.filePath(name); }
    void write(const QString& name, std::string_view bytes) const { writeFile(path(name), bytes); }
    std::string read(const QString& name) const { return readFile(path(name)); }
    bool has(const QString& name) const { return QFile::exists(path(name)); }

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();

private:
    QTemporaryDir m_folder;
};

QString samplePath(const QString& name);

} // namespace pg::test

/// Fails the test, with what the program said, unless it exited with that status.
#define PG_VERIFY_EXIT(outcome, expected)                                                                    \
    do {                                                                                                     \
        const pg::test::Outcome& ended = (outcome);                                                          \
        QVERIFY2(ended.status == (expected),                                                                 \
                 qPrintable(QString("exit %1: %2").arg(ended.status).arg(ended.err)));                       \
    } while (false)

#define PG_VERIFY_SAYS(text, words)                                                                          \
    do {                                                                                                     \
        const QString said = (text);                                                                         \
        QVERIFY2(said.contains(words), qPrintable(said));                                                    \
    } while (false)
