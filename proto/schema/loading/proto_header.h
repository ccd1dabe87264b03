#pragma once

#include <QStringList>

#include <string_view>

namespace pg {

/// The `.proto` files that the `# proto-file:` and `# proto-import:` comments at the start of a text file
/// name, where they exist. They are looked for from the file's folder upwards, and never on a network share
/// that the file itself is not on.
QStringList protoFilesNamedBy(std::string_view head, const QString& documentPath);

/// The same, reading the start of the file.
QStringList protoFilesNamedBy(const QString& documentPath);

} // namespace pg
