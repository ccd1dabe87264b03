#include "tests/support/files.h"

#include <QDir>
#include <QFile>

namespace pg::test {

QString projectPath(const QString& relative) {
    return QDir(QDir(PROTOGLASS_SOURCE_DIR).canonicalPath()).filePath(relative);
}

QString sharedPath(const QString& relative) {
    return QDir::cleanPath(projectPath("../shared/" + relative));
}

bool hasShared() {
    return QFile::exists(sharedPath("corpus/manifest.tsv"));
}

std::vector<CorpusFile> corpus() {
    std::vector<CorpusFile> files;
    if (!hasShared())
        return files;
    const QString manifest = QString::fromStdString(readFile(sharedPath("corpus/manifest.tsv")));
    for (const QString& line : manifest.split('\n', Qt::SkipEmptyParts).mid(1)) {
        const QStringList cells = line.split('\t');
        files.push_back({cells[0], cells[1], cells[2], cells[3]});
    }
    return files;
}

std::string readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("Cannot read %s", qPrintable(path));
    return file.readAll().toStdString();
}

void writeFile(const QString& path, std::string_view bytes) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        qFatal("Cannot write %s", qPrintable(path));
}

std::string fromHex(std::string_view hex) {
    return QByteArray::fromHex(QByteArray(hex.data(), std::ssize(hex))).toStdString();
}

QString toHex(std::string_view bytes) {
    return QString::fromLatin1(QByteArray(bytes.data(), std::ssize(bytes)).toHex(' '));
}

} // namespace pg::test
