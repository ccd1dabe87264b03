#include "proto/schema/loading/import_roots.h"

#include "proto/schema/loading/buf_config.h"
#include "proto/schema/loading/schema_file.h"

#include <QDir>
#include <QFileInfo>

namespace pg {
namespace {

QString folderOfPath(const QString& path) {
    return QFileInfo(path).absolutePath();
}

QString withTrailingSlash(const QString& folder) {
    return folder.endsWith('/') ? folder : folder + '/';
}

} // namespace

QStringList selfAndAncestors(const QString& folder) {
    QStringList folders{folder};
    for (QString parent = folderOfPath(folder); parent.size() < folders.back().size();
         parent = folderOfPath(parent))
        folders.append(parent);
    return folders;
}

ImportRoots::ImportRoots(const QStringList& paths, QString base, const QStringList& importDirs)
    : m_base(std::move(base)) {
    for (const QString& folder : importDirs)
        m_importDirs.append(QDir::cleanPath(QDir(folder).absolutePath()));
    for (const QString& path : paths)
        m_pathsByFileName[QFileInfo(path).fileName()].append(path);
}

QStringList ImportRoots::declaredRootsFor(const QString& path) {
    QStringList roots = m_importDirs;
    for (const QString& folder : selfAndAncestors(folderOfPath(path))) {
        if (!m_bufRoots.contains(folder))
            m_bufRoots.insert(folder, bufRootsOf(folder));
        roots += m_bufRoots[folder];
    }
    return roots;
}

QString ImportRoots::locate(const QString& name, const QString& importer) {
    QStringList roots = declaredRootsFor(importer) + selfAndAncestors(folderOfPath(importer));
    for (const QString& path : namesakesOf(name, importer)) {
        if (path.endsWith('/' + name))
            roots.append(path.chopped(name.size() + 1));
    }
    roots += m_deducedRoots;
    for (const QString& root : std::as_const(roots)) {
        QString path = QDir::cleanPath(withTrailingSlash(root) + name);
        // A name that starts with a slash must not turn the top folder into a network path.
        if (name.startsWith('/') || name.startsWith('\\') || path == importer || !QFileInfo(path).isFile())
            continue;
        if (!m_deducedRoots.contains(root))
            m_deducedRoots.append(root);
        return path;
    }
    return {};
}

QStringList ImportRoots::namesakesOf(const QString& name, const QString& importer) const {
    const QString fileName = name.section('/', -1);
    QStringList paths = m_pathsByFileName.value(fileName);
    if (const QString sibling = withTrailingSlash(folderOfPath(importer)) + fileName;
        !paths.contains(sibling) && !fileName.contains('\\') && QFileInfo(sibling).isFile())
        paths.append(sibling);
    paths.removeAll(importer);
    std::stable_sort(paths.begin(), paths.end(), [&](const QString& first, const QString& second) {
        return sharedPrefixLength(first, importer) > sharedPrefixLength(second, importer);
    });
    return paths;
}

QString ImportRoots::nameOf(const QString& path, const QString& package) {
    QStringList roots = declaredRootsFor(path);
    const QString packageFolders = '/' + QString(package).replace('.', '/');
    if (const QString folder = folderOfPath(path); !package.isEmpty() && folder.endsWith(packageFolders))
        roots.append(folder.chopped(packageFolders.size()));
    for (const QString& folder : selfAndAncestors(folderOfPath(path))) {
        if (m_deducedRoots.contains(folder))
            roots.append(folder);
    }
    roots.append(m_base);
    for (const QString& root : std::as_const(roots)) {
        if (path.startsWith(withTrailingSlash(root)))
            return path.mid(withTrailingSlash(root).size());
    }
    return QFileInfo(path).fileName();
}

} // namespace pg
