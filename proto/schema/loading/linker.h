#pragma once

#include "proto/io/progress.h"
#include "proto/schema/loading/schema_file.h"

namespace pg {

/// Builds files into as few pools as hold them: one that defines a name again starts another pool. Built-in
/// files satisfy the imports that `files` do not. A file with an error is left out; one that lacks an import
/// is kept, with empty stand-ins for the missing types. Both are added to `problems`.
std::vector<SchemaPoolPtr> linkPools(const SchemaFiles& files, const QString& origin,
                                     std::vector<Error>& problems, Progress& progress);

} // namespace pg
