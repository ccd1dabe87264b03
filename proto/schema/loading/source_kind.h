#pragma once

#include "proto/io/progress.h"

#include <QStringList>

namespace pg {

enum class SourceKind : std::uint8_t {
    None,
    ProtoSource,
    DescriptorSet, ///< Or a buf image; binary, text or JSON.
    ApiGolden,     ///< Only one that holds a descriptor.
    GeneratedCode,
    Program,
    Folder,
};

/// Judged by the start of a file, or by the first files of a folder.
SourceKind sourceKindOf(const QString& fileOrFolder);

/// Within a folder, where most files are something else, it takes more evidence to count as `.proto` source.
SourceKind sourceKindOfFile(const QString& path, bool isInFolder);

/// Every file at any depth, sorted. Hidden folders and links to folders are not entered.
Result<QStringList> filesUnder(const QString& folder, Progress& progress);

} // namespace pg
