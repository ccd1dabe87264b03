#pragma once

#include <QHash>
#include <QStringList>

namespace pg {

/// A folder, then each folder above it.
QStringList selfAndAncestors(const QString& folder);

/// Works out where the imports of `.proto` files are, and what each file's own import path is.
class ImportRoots {
public:
    /// `paths` are the files of the source, and `base` the folder that was given or that holds the one file.
    ImportRoots(const QStringList& paths, QString base, const QStringList& importDirs);

    /// Looks in the import folders, in buf's roots, above the importer, then anywhere in the source.
    /// Empty when the import is nowhere.
    QString locate(const QString& name, const QString& importer);

    /// For files that were taken out of their tree: the same file name, in the source or beside the importer.
    QStringList namesakesOf(const QString& name, const QString& importer) const;

    /// The import path of a file that nothing imports.
    QString nameOf(const QString& path, const QString& package);

private:
    QStringList declaredRootsFor(const QString& path);

    QString m_base;
    QStringList m_importDirs;
    QStringList m_deducedRoots;
    QHash<QString, QStringList> m_pathsByFileName;
    QHash<QString, QStringList> m_bufRoots;
};

} // namespace pg
