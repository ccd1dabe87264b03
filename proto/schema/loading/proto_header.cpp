#include "proto/schema/loading/proto_header.h"

#include "proto/schema/loading/import_roots.h"
#include "proto/schema/loading/schema_file.h"

#include <QDir>
#include <QRegularExpression>
#include <QStorageInfo>

namespace pg {
namespace {

constexpr qint64 headerBytes = 16 << 10;
constexpr qsizetype longestHeaderName = 1024;

/// The host part of a path that reaches for the network as soon as it is looked at; otherwise empty.
QString hostPartOf(const QString& path) {
    static const QRegularExpression host(R"(^(?://|/(?:net|network|afs|smb|nfs)/)[^/]*)",
                                         QRegularExpression::CaseInsensitiveOption);
    return host.match(path).captured();
}

bool isOnOtherShare(const QString& path, const QString& folder) {
    static const QRegularExpression remote("nfs|smb|cifs|afp|sshfs|dav",
                                           QRegularExpression::CaseInsensitiveOption);
    const QStorageInfo volume(path);
    const bool isRemote = remote.match(QString::fromLatin1(volume.fileSystemType())).hasMatch() ||
                          volume.device().startsWith("\\\\") != volume.device().startsWith("\\\\?\\");
    return isRemote && volume.rootPath() != QStorageInfo(folder).rootPath();
}

bool isLocalProtoFile(const QString& path, const QString& folder) {
    const QString host = hostPartOf(path);
    return (host.isEmpty() || host == hostPartOf(folder)) && QFileInfo(path).isFile() &&
           !isOnOtherShare(path, folder);
}

/// The name is often relative to a repository's root, which may have been checked out under another prefix.
QStringList placesFor(const QString& name, const QString& folder) {
    QStringList places;
    if (QDir::isAbsolutePath(name) && !name.startsWith("//"))
        places.append(QDir::cleanPath(name));
    QStringList parts = name.split('/', Qt::SkipEmptyParts);
    for (; !parts.isEmpty(); parts.removeFirst()) {
        const bool isBareRemainder = parts.size() == 1 && name.contains('/');
        for (const QString& root : isBareRemainder ? QStringList{folder} : selfAndAncestors(folder))
            places.append(QDir::cleanPath(root + (root.endsWith('/') ? "" : "/") + parts.join('/')));
    }
    return places;
}

} // namespace

QStringList protoFilesNamedBy(std::string_view head, const QString& documentPath) {
    static const QRegularExpression header(R"(^#+\s*proto-(?:file|import)\s*:\s*"?(.+?\.proto)\b)");
    const QString folder = QDir::cleanPath(QFileInfo(documentPath).absolutePath());
    QStringList files;
    for (const QString& untrimmed : QString::fromStdString(asUtf8(head.substr(0, headerBytes))).split('\n')) {
        const QString line = untrimmed.trimmed();
        if (!line.isEmpty() && !line.startsWith('#'))
            break;
        const QString name = header.match(line).captured(1).replace('\\', '/');
        if (name.isEmpty() || name.size() > longestHeaderName || name.contains("://"))
            continue;
        const QStringList places = placesFor(name, folder);
        const auto found =
            std::ranges::find_if(places, [&](const QString& path) { return isLocalProtoFile(path, folder); });
        if (found != places.end())
            files.append(*found);
    }
    files.removeDuplicates();
    return files;
}

QStringList protoFilesNamedBy(const QString& documentPath) {
    QFile file(documentPath);
    if (!QFileInfo(documentPath).isFile() || !file.open(QIODevice::ReadOnly))
        return {};
    return protoFilesNamedBy(file.read(headerBytes).toStdString(), documentPath);
}

} // namespace pg
