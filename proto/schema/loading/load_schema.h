#pragma once

#include "proto/io/progress.h"
#include "proto/schema/schema_pool.h"

#include <QStringList>

namespace pg {

struct LoadedSchema {
    /// Never empty. There are several when the source defines one name twice; the first then wins.
    std::vector<SchemaPoolPtr> pools;
    /// What could not be loaded, or only in part.
    std::vector<Error> problems;
    /// The files and folders whose change calls for a reload.
    QStringList watched;
    /// Equal for two loads that found the same definitions and comments.
    std::size_t fingerprint = 0;

    Count fileCount() const;
    Count messageCount() const;
};

/// Loads `.proto` source, a descriptor set, a buf image, an API golden, generated code, a program, or a
/// folder of any of them, told apart by content. Runs none of it. Fails only when nothing at all could be
/// loaded. The pools' origin is the absolute path.
Result<LoadedSchema> loadSchema(const QString& fileOrFolder, const QStringList& importDirs = {},
                                Progress& progress = Progress::unwatched());

/// Whether a dropped file or folder is of use only as a schema. Reads little. Descriptor sets and API goldens
/// are documents too, so they do not count; sourceKindOf() tells them apart.
bool isSchemaSource(const QString& fileOrFolder);

} // namespace pg
