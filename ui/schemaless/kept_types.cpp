#include "ui/schemaless/kept_types.h"

#include "proto/io/atomic_file.h"

#include <QDir>
#include <QStandardPaths>

namespace pg {

QString keptTypePath(const std::string& fullName) {
    const QDir data(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
    return data.filePath("named-types/v1/" + QString::fromStdString(fullName) + ".proto");
}

bool isKeptType(const MessageType& type) {
    const SchemaPool* pool = type.schemas().poolOf(type.descriptor());
    return pool && QFileInfo(keptTypePath(type.fullName())).exists() &&
           QFileInfo(pool->origin()) == QFileInfo(keptTypePath(type.fullName()));
}

Status writeSketch(const Sketch& sketch, const QString& path) {
    const Result<std::string> source = sketch.toProto();
    PG_TRY(source);
    QDir().mkpath(QFileInfo(path).path());
    return writeAtomically(path, [&](Sink& sink) { return sink.write(*source); });
}

} // namespace pg
