#include "ui/shell/files/recent_files.h"

#include "ui/common/dialogs.h"
#include "ui/common/settings.h"

namespace pg {

QStringList recentFiles() {
    return Settings().value("recentFiles").toStringList();
}

void noteRecentFile(const QString& path) {
    constexpr int mostRecentFiles = 30;
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(rememberFolderOf(path));
    Settings().setValue("recentFiles", paths.mid(0, mostRecentFiles));
}

void clearRecentFiles() {
    Settings().remove("recentFiles");
}

} // namespace pg
