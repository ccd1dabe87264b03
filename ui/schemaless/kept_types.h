#pragma once

#include "proto/document/sketch/sketch.h"

/// Named types that outlive their tab. Each is a .proto file in the application's data folder, which the
/// schema library loads like any other.
namespace pg {

QString keptTypePath(const std::string& fullName);

/// Whether a type was loaded from that folder.
bool isKeptType(const MessageType& type);

/// Writes a sketch as .proto source, making the folder if it is missing.
Status writeSketch(const Sketch& sketch, const QString& path);

} // namespace pg
