#pragma once

#include "proto/io/sink.h"

#include <functional>

namespace pg {

/// Replaces a file with what `produce` writes, all at once or not at all, keeping its permissions and any
/// symbolic link to it. `mayReplace` has the last word, once the new content is safely on disk.
/// A device or a pipe is simply written to.
Status writeAtomically(const QString& path, const std::function<Status(Sink&)>& produce,
                       const std::function<Status()>& mayReplace = {});

} // namespace pg
