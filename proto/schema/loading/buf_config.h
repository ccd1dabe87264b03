#pragma once

#include <QStringList>

namespace pg {

/// The import roots that a folder's buf.yaml or buf.work.yaml declares, as absolute paths; none without one.
QStringList bufRootsOf(const QString& folder);

} // namespace pg
