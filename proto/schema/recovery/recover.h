#pragma once

#include "proto/io/progress.h"
#include "proto/schema/loading/schema_file.h"

namespace pg {

/// Finds the descriptors in the constants of generated code, whatever its language: escaped strings, base64
/// and lists of bytes, plain or gzip. The code is neither parsed nor run.
void recoverFromCode(std::string_view source, const QString& path, Findings& findings);

/// Finds the descriptors, plain or gzip, anywhere in a program or any other bytes, and in the
/// strings of Java classes and .NET assemblies. Of a zip archive it reads the classes and libraries.
void recoverFromBinary(std::string_view bytes, const QString& path, Findings& findings,
                       Progress& progress = Progress::unwatched());

} // namespace pg
