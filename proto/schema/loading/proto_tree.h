#pragma once

#include "proto/io/progress.h"
#include "proto/schema/loading/schema_file.h"

namespace pg {

/// Parses `.proto` files and everything on disk that they import. Each file gets a name of its own, and
/// every import of it is made to use that name, however it was spelt.
Findings readProtoTree(const QStringList& paths, const QString& base, const QStringList& importDirs,
                       Progress& progress);

} // namespace pg
