#include "proto/schema/reference/schema_export.h"

#include "proto/io/atomic_file.h"
#include "proto/schema/loading/schema_file.h"
#include "proto/schema/reference/declaration.h"
#include "proto/schema/reference/proto_printer.h"

#include <QDir>

namespace pg {
namespace {

std::vector<const pb::FileDescriptor*> ownFilesOf(const std::vector<SchemaPoolPtr>& pools) {
    std::vector<const pb::FileDescriptor*> files;
    for (const SchemaPoolPtr& pool : pools)
        files.insert(files.end(), pool->files().begin(), pool->files().end());
    return files;
}

QString importPathOf(const pb::FileDescriptor& file) {
    return QString::fromStdString(std::string(file.name()));
}

/// Names come from other people's files.
Status checkDestination(const QString& name, const QString& path, const std::string& source) {
    if (name.startsWith('/') || name.contains('\\') || name.contains(':') || name.split('/').contains(".."))
        return Error::refused(
            QObject::tr("The name \"%1\" leads out of the folder. Export a descriptor set instead.")
                .arg(name));
    if (!QFileInfo::exists(path) && !QFileInfo(path).isSymLink())
        return {};
    if (const Result<std::string> there = readSchemaText(path); there && *there == source)
        return {};
    return Error{Error::Kind::Refused,
                 QObject::tr("A different file is there already. Export to an empty folder."),
                 {path}};
}

Status writeExportedFile(const QString& path, const std::string& source) {
    QDir().mkpath(QFileInfo(path).absolutePath());
    return writeAtomically(path, [&](Sink& sink) { return sink.write(source); });
}

} // namespace

SchemaExport::SchemaExport(const std::vector<SchemaPoolPtr>& pools) : SchemaExport(ownFilesOf(pools)) {}

SchemaExport::SchemaExport(const std::vector<const pb::FileDescriptor*>& files) {
    std::map<std::string, const pb::FileDescriptor*> chosen;
    for (const pb::FileDescriptor* file : files) {
        if (chosen.emplace(file->name(), file).second)
            m_files.push_back(file);
        else
            m_repeatedNames.append(importPathOf(*file));
    }
    m_repeatedNames.removeDuplicates();
    for (const pb::FileDescriptor* file : m_files)
        addWithImports(*file, chosen);
}

/// An entry of `chosen` becomes null once its file is added.
void SchemaExport::addWithImports(const pb::FileDescriptor& file,
                                  std::map<std::string, const pb::FileDescriptor*>& chosen) {
    const pb::FileDescriptor* version =
        std::exchange(chosen.emplace(file.name(), &file).first->second, nullptr);
    if (!version)
        return;
    pb::FileDescriptorProto proto;
    version->CopyTo(&proto);
    for (const std::string& name : importsOf(proto)) {
        if (const pb::FileDescriptor* imported = version->pool()->FindFileByName(name))
            addWithImports(*imported, chosen);
    }
    m_withImports.push_back(version);
}

std::string SchemaExport::protoSource() const {
    if (m_files.size() == 1)
        return protoSourceOf(*m_files.front());
    std::string text;
    for (const pb::FileDescriptor* file : m_files)
        text += (text.empty() ? "// File " : "\n// File ") + quotedText(file->name()) + "\n\n" +
                protoSourceOf(*file);
    return text;
}

std::string SchemaExport::descriptorSet() const {
    pb::FileDescriptorSet set;
    for (const pb::FileDescriptor* file : m_withImports) {
        pb::FileDescriptorProto* proto = set.add_file();
        file->CopyTo(proto);
        file->CopyJsonNameTo(proto);
    }
    return set.SerializePartialAsString();
}

Status SchemaExport::writeProtoFolder(const QString& folder) const {
    std::map<QString, std::string> sources;
    for (const pb::FileDescriptor* file : m_withImports) {
        const QString name = importPathOf(*file);
        if (name.startsWith("google/protobuf/") && std::ranges::find(m_files, file) == m_files.end())
            continue;
        const QString path = folder + '/' + name;
        PG_TRY(checkDestination(name, path, sources[path] = protoSourceOf(*file)));
    }
    for (const auto& [path, source] : sources)
        PG_TRY(writeExportedFile(path, source));
    return {};
}

} // namespace pg
