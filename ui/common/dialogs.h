#pragma once

#include <QStringList>

#include <optional>

class QWidget;

namespace pg {

// Modal questions. Each runs an event loop, during which a document may change: take nodes afterwards.

/// File dialogs that start in the folder last used. Empty when cancelled.
QString askOpenPath(QWidget* parent, const QString& title, const QString& filter = {});
QStringList askOpenPaths(QWidget* parent, const QString& title, const QString& filter = {});
QString askFolder(QWidget* parent, const QString& title);

/// `suggestion` is a file name or a whole path. `chosenFilter` gives the filter to start with, and takes the
/// one that was chosen.
QString askSavePath(QWidget* parent, const QString& title, const QString& suggestion,
                    const QString& filter = {}, QString* chosenFilter = nullptr);

/// A plain-text question with these buttons, the first of which is the default, and Cancel. Gives the index
/// of the button that was pressed.
std::optional<int> askChoice(QWidget* parent, const QString& question, const QString& detail,
                             const QStringList& buttons);

/// Shows widgets for reading, one above the other, in a window that can stay open beside its parent.
void showSheet(QWidget* parent, const QString& title, std::initializer_list<QWidget*> content);

/// Makes the next file dialog start beside a file. Gives the path back.
QString rememberFolderOf(const QString& path);

} // namespace pg
