#include "proto/schema/loading/load_schema.h"

#include "proto/io/file_source.h"
#include "proto/io/parallel.h"
#include "proto/schema/loading/api_golden.h"
#include "proto/schema/loading/descriptor_set.h"
#include "proto/schema/loading/linker.h"
#include "proto/schema/loading/proto_tree.h"
#include "proto/schema/loading/repair.h"
#include "proto/schema/loading/source_kind.h"
#include "proto/schema/recovery/recover.h"

#include <QDir>
#include <QFileInfo>

namespace pg {
namespace {

/// What one file on disk gave. `.proto` files and goldens depend on their neighbours, so they are put
/// together later.
struct Harvest {
    QString path;
    SourceKind kind = SourceKind::None;
    Findings findings;
    std::vector<ApiGolden> goldens;
};

Status extractFrom(std::string_view bytes, Harvest& harvest, Progress& progress) {
    switch (harvest.kind) {
    case SourceKind::GeneratedCode: recoverFromCode(asUtf8(bytes), harvest.path, harvest.findings); return {};
    case SourceKind::Program: recoverFromBinary(bytes, harvest.path, harvest.findings, progress); return {};
    case SourceKind::ApiGolden: {
        Result<ApiGolden> golden = readApiGolden(bytes, harvest.path);
        PG_TRY(golden);
        harvest.goldens.push_back(*std::move(golden));
        return {};
    }
    case SourceKind::DescriptorSet: return readDescriptorSet(bytes, harvest.path, harvest.findings);
    default: recoverFromAnything(bytes, harvest.path, harvest.findings, progress); return {};
    }
}

Harvest harvestFile(const QString& path, bool isInFolder, Progress& progress) {
    Harvest harvest{path, sourceKindOfFile(path, isInFolder)};
    if (harvest.kind == SourceKind::ProtoSource || (isInFolder && harvest.kind == SourceKind::None))
        return harvest;
    const Result<LoadedFile> file = loadFile(path);
    std::string scratch;
    const Status status =
        file ? extractFrom(file->bytes.span().view(scratch), harvest, progress) : file.error();
    if (!status)
        harvest.findings.problems.push_back(status.error());
    if (!status || !harvest.findings.files.empty() || !harvest.goldens.empty())
        harvest.findings.watched.append(path);
    return harvest;
}

Findings gatherFindings(const QFileInfo& source, const QStringList& paths, const QStringList& importDirs,
                        Progress& progress) {
    Findings findings;
    QStringList protoPaths;
    std::vector<ApiGolden> goldens;
    const bool isFolder = source.isDir();
    progress.start(paths.size());
    mapInOrder(
        paths.size(), [&](Count i) { return harvestFile(paths[i], isFolder, progress); },
        [&](Harvest harvest) {
            if (harvest.kind == SourceKind::ProtoSource)
                protoPaths.append(harvest.path);
            std::ranges::move(harvest.goldens, std::back_inserter(goldens));
            findings.append(std::move(harvest.findings));
            progress.advance(1);
            return !progress.isCancelled();
        });
    findings.append(filesOfGoldens(goldens));
    const QString base = isFolder ? source.absoluteFilePath() : source.absolutePath();
    readProtoTree(protoPaths, base, importDirs, findings, progress);
    return findings;
}

Error nothingFoundIn(const QFileInfo& source) {
    const QString message =
        source.isDir()
            ? QObject::tr(
                  "This folder holds no .proto file, descriptor set, generated code or program with schemas.")
            : QObject::tr("No schema was found here. Give a .proto file, a descriptor set, a program, or the "
                          "generated file that embeds the descriptor (for C++, the .pb.cc). Code generated "
                          "for a lite runtime has none.");
    return {Error::Kind::NotFound, message, {source.absoluteFilePath()}};
}

/// A file that is added shows only as a change of its folder.
QStringList withTheirFolders(QStringList files, const QString& top) {
    for (qsizetype i = 0, count = files.size(); i < count; ++i)
        files.append(QFileInfo(files[i]).absolutePath());
    files.prepend(top);
    return files;
}

std::size_t fingerprintOf(const SchemaFiles& files) {
    std::size_t hash = 0;
    for (const std::unique_ptr<SchemaFile>& file : files)
        hash = qHashMulti(hash, std::hash<std::string>()(file->proto.SerializePartialAsString()),
                          file->isBroken ? 1 : 0);
    return hash;
}

} // namespace

Count LoadedSchema::fileCount() const {
    Count count = 0;
    for (const SchemaPoolPtr& pool : pools)
        count += std::ssize(pool->files());
    return count;
}

Count LoadedSchema::messageCount() const {
    Count count = 0;
    for (const SchemaPoolPtr& pool : pools)
        count += std::ssize(pool->messages());
    return count;
}

Result<LoadedSchema> loadSchema(const QString& fileOrFolder, const QStringList& importDirs,
                                Progress& progress) {
    const QString origin = QDir::cleanPath(QFileInfo(fileOrFolder).absoluteFilePath());
    const QFileInfo source(origin);
    if (fileOrFolder.isEmpty() || (!source.isDir() && !source.isFile()))
        return Error{Error::Kind::Io, QObject::tr("There is no such file or folder."), {fileOrFolder}};
    const Result<QStringList> paths = source.isDir() ? filesUnder(origin, progress) : QStringList{origin};
    PG_TRY(paths);

    Findings findings = gatherFindings(source, *paths, importDirs, progress);
    demoteCopies(findings.files);
    restoreImports(findings.files);
    std::vector<SchemaPoolPtr> pools = linkPools(findings.files, origin, findings.problems, progress);
    if (progress.isCancelled())
        return Error::cancelled();
    if (pools.empty())
        return findings.problems.empty() ? nothingFoundIn(source) : findings.problems.front();

    QStringList watched = source.isDir() ? withTheirFolders(findings.watched, origin) : findings.watched;
    watched.removeDuplicates();
    return LoadedSchema{std::move(pools), std::move(findings.problems), watched,
                        fingerprintOf(findings.files)};
}

bool isSchemaSource(const QString& fileOrFolder) {
    const SourceKind kind = sourceKindOf(fileOrFolder);
    return kind != SourceKind::None && kind != SourceKind::DescriptorSet && kind != SourceKind::ApiGolden;
}

} // namespace pg
