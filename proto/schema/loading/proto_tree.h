#pragma once

#include "proto/io/progress.h"
#include "proto/schema/loading/schema_file.h"

namespace pg {

/// Parses `.proto` files and everything on disk that they import. Each file gets a name of its own, and
/// every import of it is made to use that name, however it was spelt. `findings` has what else the source
/// holds, whose names tell those of the same files as source.
void readProtoTree(const QStringList& paths, const QString& base, const QStringList& importDirs,
                   Findings& findings, Progress& progress);

} // namespace pg
