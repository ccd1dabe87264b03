#pragma once

#include "proto/io/progress.h"
#include "proto/schema/loading/schema_file.h"

namespace pg {

/// Reads a FileDescriptorSet or a buf image, in binary, text format or JSON. A binary one that is cut or
/// damaged gives what is left of it.
Status readDescriptorSet(std::string_view bytes, const QString& path, Findings& findings);

/// For a file of no known kind, given by itself: a compressed or base64 descriptor set, or whatever can be
/// recovered.
void recoverFromAnything(std::string_view bytes, const QString& path, Findings& findings, Progress& progress);

} // namespace pg
