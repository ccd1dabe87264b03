#include "proto/schema/loading/buf_config.h"

#include "proto/schema/loading/schema_file.h"

#include <QDir>
#include <QRegularExpression>

namespace pg {
namespace {

std::optional<QString> readBufFile(const QDir& folder, const char* name) {
    const QString path = folder.filePath(name);
    if (!QFileInfo(path).isFile())
        return std::nullopt;
    const Result<std::string> source = readSchemaText(path);
    if (!source)
        return std::nullopt;
    static const QRegularExpression noise(R"((?:^|[ \t])#.*|["'\r])", QRegularExpression::MultilineOption);
    return QString::fromStdString(*source).remove(noise);
}

/// Reads just the three keys that name roots: `path` of a module, and the lists `directories` and `roots`.
QStringList rootsNamedIn(const QString& yaml) {
    static const QRegularExpression key(
        R"(\bpath:[ \t]*([^,}\n]+)|\b(?:directories|roots):(?:\s*\[([^\]]*)\]|((?:\s*\n[ \t]*-[ \t].*)+)))");
    static const QRegularExpression separator(R"(,|\n[ \t]*-)");
    QStringList roots;
    for (const QRegularExpressionMatch& match : key.globalMatch(yaml)) {
        for (const QString& item : match.captured(match.lastCapturedIndex()).split(separator)) {
            if (!item.trimmed().isEmpty())
                roots.append(item.trimmed());
        }
    }
    return roots;
}

} // namespace

QStringList bufRootsOf(const QString& folder) {
    std::optional<QString> yaml = readBufFile(folder, "buf.work.yaml");
    if (!yaml)
        yaml = readBufFile(folder, "buf.yaml");
    if (!yaml)
        return {};
    QStringList roots = rootsNamedIn(*yaml);
    for (QString& root : roots)
        root = QDir::cleanPath(folder + '/' + root);
    return roots.isEmpty() ? QStringList{folder} : roots;
}

} // namespace pg
