#include "tests/support/schemas.h"

#include "tests/support/files.h"

#include <QDir>
#include <QProcess>

namespace pg::test {

QString SchemaFolder::write(const QString& name, std::string_view bytes) const {
    QDir().mkpath(QFileInfo(path(name)).absolutePath());
    writeFile(path(name), bytes);
    return path(name);
}

QString SchemaFolder::path(const QString& name) const {
    return QDir::cleanPath(m_folder.filePath(name));
}

QString shopSchemas() {
    return projectPath("tests/data/schemas");
}

QString shopClient() {
    return QStringLiteral(PROTOGLASS_SHOP_CLIENT);
}

std::string protocOutput(const QStringList& arguments, const QString& inputFile) {
    QProcess protoc;
    protoc.setStandardInputFile(inputFile.isEmpty() ? QProcess::nullDevice() : inputFile);
    protoc.start(PROTOGLASS_PROTOC, arguments);
    if (!protoc.waitForFinished(-1) || protoc.exitStatus() != QProcess::NormalExit || protoc.exitCode() != 0)
        QTest::qFail(("protoc failed: " + protoc.readAllStandardError()).constData(), __FILE__, __LINE__);
    return protoc.readAllStandardOutput().toStdString();
}

pb::FileDescriptorSet compiledByProtoc(const QString& root, const QStringList& namesAndFlags) {
    const SchemaFolder folder;
    protocOutput(QStringList{"-I" + root, "-o" + folder.write("set", "")} + namesAndFlags);
    pb::FileDescriptorSet set;
    if (!set.ParseFromString(readFile(folder.path("set"))))
        QTest::qFail("protoc wrote no descriptor set", __FILE__, __LINE__);
    return set;
}

const pb::Descriptor* messageIn(const LoadedSchema& schema, const std::string& name) {
    for (const SchemaPoolPtr& pool : schema.pools) {
        for (const pb::Descriptor* message : pool->messages()) {
            if (message->full_name() == name)
                return message;
        }
    }
    return nullptr;
}

QString problemsOf(const LoadedSchema& schema) {
    QStringList lines;
    for (const Error& problem : schema.problems)
        lines.append(problem.describe());
    return lines.join('\n');
}

} // namespace pg::test
