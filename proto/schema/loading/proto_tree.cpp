#include "proto/schema/loading/proto_tree.h"

#include "proto/io/parallel.h"
#include "proto/schema/builtin.h"
#include "proto/schema/loading/import_roots.h"
#include "proto/schema/loading/proto_parser.h"

#include <QDir>
#include <QSet>

namespace pg {
namespace {

class ProtoTree {
public:
    ProtoTree(const QStringList& paths, const QString& base, const QStringList& importDirs)
        : m_roots(paths, base, importDirs) {}

    Findings read(const QStringList& paths, const QSet<QString>& knownNames, Progress& progress) {
        parseAll(paths, progress);
        // The list grows as imports are found.
        for (std::size_t next = 0; next < m_findings.files.size() && !progress.isCancelled();)
            followImports(*m_findings.files[next++]);
        for (bool dropped = true; dropped && !progress.isCancelled();)
            dropped = dropCopies();
        nameAll(knownNames);
        return std::move(m_findings);
    }

private:
    struct Import {
        SchemaFile* from;
        int index;
        SchemaFile* to;
        QString spelling;
    };

    static Findings parsed(const QString& path) {
        Findings findings{.watched = {path}};
        findings.files.push_back(parseProtoFile(path, findings.problems));
        return findings;
    }

    /// A file that two links lead to is kept once.
    SchemaFile& keep(Findings one) {
        SchemaFile*& file = m_byCanonicalPath[QFileInfo(one.files.front()->path).canonicalFilePath()];
        if (!file) {
            file = one.files.front().get();
            m_findings.append(std::move(one));
        }
        return *file;
    }

    void parseAll(const QStringList& paths, Progress& progress) {
        mapInOrder(
            paths.size(), [&](Count i) { return parsed(paths[i]); },
            [&](Findings one) {
                keep(std::move(one));
                return !progress.isCancelled();
            });
    }

    SchemaFile& fileAt(const QString& path) {
        SchemaFile* known = m_byCanonicalPath.value(QFileInfo(path).canonicalFilePath());
        return known ? *known : keep(parsed(path));
    }

    SchemaFile* imported(const QString& name, const SchemaFile& importer) {
        if (const QString path = m_roots.locate(name, importer.path); !path.isEmpty())
            return &fileAt(path);
        if (builtinSchemas()->descriptors().FindFileByName(name.toStdString()))
            return nullptr;
        // A file of the same name in another place counts only if its package bears the import's folders out.
        const QStringList folders = name.split('/').mid(0, name.count('/'));
        for (const QString& path : m_roots.namesakesOf(name, importer.path)) {
            const std::string package = parsed(path).files.front()->proto.package();
            if (package == importer.proto.package() ||
                folders.contains(QString::fromStdString(package).section('.', 0, 0)))
                return &fileAt(path);
        }
        return nullptr;
    }

    void followImports(SchemaFile& file) {
        int index = 0;
        for (const std::string& spelling : importsOf(file.proto)) {
            const QString importName = QString::fromStdString(spelling);
            if (SchemaFile* target = imported(importName, file))
                m_imports.push_back({&file, index, target, importName});
            ++index;
        }
    }

    /// Keeps one of the files that have the same name, content and imports, as vendored copies do. That may
    /// make their importers equal in turn, so it tells whether it dropped any.
    bool dropCopies() {
        std::map<const SchemaFile*, std::vector<const SchemaFile*>> targets;
        for (const Import& link : m_imports)
            targets[link.from].push_back(link.to);
        std::map<std::tuple<QString, std::string, std::vector<const SchemaFile*>>, SchemaFile*> originals;
        QHash<const SchemaFile*, SchemaFile*> copies;
        for (const std::unique_ptr<SchemaFile>& file : m_findings.files) {
            const auto [original, isNew] =
                originals.try_emplace({QFileInfo(file->path).fileName(),
                                       file->proto.SerializePartialAsString(), targets[file.get()]},
                                      file.get());
            if (!isNew && !file->isBroken && !original->second->isBroken)
                copies.insert(file.get(), original->second);
        }
        std::erase_if(m_imports, [&](const Import& link) { return copies.contains(link.from); });
        for (Import& link : m_imports)
            link.to = copies.value(link.to, link.to);
        return std::erase_if(m_findings.files,
                             [&](const auto& file) { return copies.contains(file.get()); }) > 0;
    }

    void nameAll(const QSet<QString>& knownNames) {
        for (const Import& link : m_imports) {
            if (!link.to->proto.has_name() && !link.spelling.split('/').contains(".."))
                name(*link.to, QDir::cleanPath(link.spelling));
        }
        for (const std::unique_ptr<SchemaFile>& file : m_findings.files) {
            if (!file->proto.has_name())
                name(*file, nameOfUnimported(*file, knownNames));
        }
        for (const Import& link : m_imports)
            renameImport(link.from->proto, link.index, link.to->proto.name());
    }

    QString nameOfUnimported(const SchemaFile& file, const QSet<QString>& knownNames) {
        for (qsizetype parts = file.path.count('/'); parts > 1; --parts) {
            if (QString ending = file.path.section('/', -parts); knownNames.contains(ending))
                return ending;
        }
        return m_roots.nameOf(file.path, QString::fromStdString(file.proto.package()));
    }

    /// When another file has the name already, more of this one's path sets them apart.
    void name(SchemaFile& file, QString wanted) {
        for (qsizetype parts = wanted.count('/') + 2;
             m_names.contains(wanted) && parts <= file.path.count('/'); ++parts)
            wanted = file.path.section('/', -parts);
        m_names.insert(wanted);
        file.proto.set_name(wanted.toStdString());
    }

    ImportRoots m_roots;
    Findings m_findings;
    QHash<QString, SchemaFile*> m_byCanonicalPath;
    QSet<QString> m_names;
    std::vector<Import> m_imports;
};

} // namespace

void readProtoTree(const QStringList& paths, const QString& base, const QStringList& importDirs,
                   Findings& findings, Progress& progress) {
    QSet<QString> knownNames;
    for (const std::unique_ptr<SchemaFile>& file : findings.files) {
        knownNames.insert(QString::fromStdString(file->proto.name()));
        for (const std::string& name : importsOf(file->proto))
            knownNames.insert(QString::fromStdString(name));
    }
    findings.append(ProtoTree(paths, base, importDirs).read(paths, knownNames, progress));
}

} // namespace pg
