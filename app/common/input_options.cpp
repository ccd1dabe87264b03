#include "app/common/input_options.h"

#include "proto/document/lens/model_files.h"
#include "proto/io/file_source.h"
#include "proto/lenses/registry.h"
#include "proto/schema/loading/load_schema.h"
#include "proto/schema/loading/proto_header.h"
#include "proto/syntax/framing.h"

#include <QFileInfo>

namespace pg {
namespace {

QStringList toPaths(const std::vector<std::string>& names) {
    QStringList paths;
    for (const std::string& name : names)
        paths << QString::fromStdString(name);
    return paths;
}

std::vector<std::pair<std::string, Syntax>> framingNames() {
    std::vector<std::pair<std::string, Syntax>> names{{"none", Syntax::Wire}};
    for (const auto& framing : Framing::all())
        names.emplace_back(framing->name(), framing->syntax());
    return names;
}

Status addSchema(const QString& source, const std::vector<std::string>& importFolders,
                 std::vector<SchemaPoolPtr>& pools, std::vector<Error>& notices) {
    const Result<LoadedSchema> loaded = loadSchema(source, toPaths(importFolders));
    PG_TRY(loaded);
    pools.insert(pools.end(), loaded->pools.begin(), loaded->pools.end());
    notices.insert(notices.end(), loaded->problems.begin(), loaded->problems.end());
    return {};
}

/// The schemas that the user named come first. A header is only a hint, so its failure is only a notice.
SchemaSetPtr withHeaderSchemas(const SchemaSetPtr& schemas, const QString& path,
                               const std::vector<std::string>& importFolders, std::vector<Error>& notices) {
    // Reading the start of a pipe would use it up.
    const QStringList sources = QFileInfo(path).isFile() ? protoFilesNamedBy(path) : QStringList();
    if (sources.isEmpty())
        return schemas;
    std::vector<SchemaPoolPtr> pools = schemas->pools();
    std::erase_if(pools, [](const SchemaPoolPtr& pool) { return pool->origin().isEmpty(); });
    for (const QString& source : sources) {
        if (std::ranges::find(pools, source, &SchemaPool::origin) != pools.end())
            continue;
        if (const Status added = addSchema(source, importFolders, pools, notices); !added)
            notices.push_back(added.error());
    }
    return SchemaSet::withBuiltin(std::move(pools));
}

} // namespace

const std::vector<std::pair<std::string, Encoding>>& encodingNames() {
    static const std::vector<std::pair<std::string, Encoding>> names{
        {"binary", Encoding::Binary}, {"text", Encoding::Text}, {"json", Encoding::Json}};
    return names;
}

void InputOptions::declare(Arguments& arguments) {
    arguments.option("--type", "NAME", typeName,
                     "The message type, in full or by a unique ending; none for no schema");
    arguments.repeatable("--schema", "FILE_OR_FOLDER", schemaSources,
                         "Load .proto files, a descriptor set, generated code or a program; repeatable");
    arguments.repeatable("-I", "DIR", importFolders, "Look here for the imports of .proto files; repeatable");
    arguments.choice("--encoding", encodingNames(), encoding, false,
                     "How to read the file, instead of detecting it");
    arguments.choice("--framing", framingNames(), framing, false,
                     "How records are framed, instead of detecting it");
    arguments.flag("--inflate-all", inflateWithoutLimit,
                   "Go on with a compressed file that grows past both 1 GB and 200 times its size");
}

Result<std::vector<SchemaPoolPtr>> InputOptions::loadSchemas(std::vector<Error>& notices) const {
    std::vector<SchemaPoolPtr> pools;
    for (const QString& source : toPaths(schemaSources))
        PG_TRY(addSchema(source, importFolders, pools, notices));
    return pools;
}

Result<OpenOptions> InputOptions::load(std::vector<Error>& notices) const {
    const Result<std::vector<SchemaPoolPtr>> pools = loadSchemas(notices);
    PG_TRY(pools);
    return OpenOptions{.schemas = pools->empty() ? SchemaSet::builtin() : SchemaSet::withBuiltin(*pools),
                       .lenses = builtinLenses(),
                       .typeName = typeName,
                       .encoding = encoding,
                       .framing = framing,
                       .inflateWithoutLimit = inflateWithoutLimit};
}

Result<Document> openInput(const std::string& name, const OpenOptions& options,
                           const std::vector<std::string>& importFolders, Progress& progress) {
    if (name == "-") {
        Result<Rope> bytes = readStandardInput(progress);
        return bytes ? openBytes(*std::move(bytes), {}, options, progress) : bytes.error();
    }
    QString path = QString::fromStdString(name);
    if (QFileInfo(path).isDir())
        path = modelFilesIn(path, options.lenses.get()).value(0, path);
    OpenOptions extended = options;
    std::vector<Error> notices;
    if (options.typeName != "none")
        extended.schemas = withHeaderSchemas(options.schemas, path, importFolders, notices);
    Result<Document> document = openFile(path, extended, progress);
    if (document)
        document->notices.insert(document->notices.begin(), notices.begin(), notices.end());
    return document;
}

} // namespace pg
