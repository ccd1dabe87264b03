#pragma once

#include <QStringList>

namespace pg {

/// Newest first.
QStringList recentFiles();
void noteRecentFile(const QString& path);
void clearRecentFiles();

} // namespace pg
