#include "proto/io/atomic_file.h"

#include "proto/io/file_sink.h"
#include "proto/io/system.h"

#include <QFileInfo>
#include <QSaveFile>

namespace pg {
namespace {

Error writeFailure(const QString& path, const QString& reason) {
    return {Error::Kind::Io,
            QObject::tr("Cannot save: %1. Nothing there was changed; try again or save somewhere else.")
                .arg(reason),
            {.file = path}};
}

Status openAndFill(QFileDevice& file, const QString& path, const std::function<Status(Sink&)>& produce) {
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        return writeFailure(path, file.errorString());
    FileSink sink(file, FileSink::Purpose::Lasting, std::bind_front(writeFailure, path));
    PG_TRY(produce(sink));
    return sink.flush();
}

} // namespace

Status writeAtomically(const QString& path, const std::function<Status(Sink&)>& produce,
                       const std::function<Status()>& mayReplace) {
    const QFileInfo target(path);
    if (target.isDir())
        return writeFailure(path, QObject::tr("This is a folder"));
    if (target.exists() && !target.isFile()) {
        QFile device(path);
        return openAndFill(device, path, produce);
    }

    const QString realPath = target.exists() ? target.canonicalFilePath() : path;
    QSaveFile file(realPath);
    PG_TRY(openAndFill(file, path, produce));
    os::copyOwnership(realPath, file.handle());
    // Qt would also give the owner whatever this user may do as the superuser or through a group.
    if (target.exists())
        file.setPermissions(target.permissions() & ~(QFile::ReadUser | QFile::WriteUser | QFile::ExeUser));
    if (!os::flushToDisk(file.handle()))
        return writeFailure(path, qt_error_string());
    if (mayReplace)
        PG_TRY(mayReplace());
    if (!os::replaceFile(realPath, [&] { return file.commit(); }))
        return writeFailure(path, file.errorString());
    return {};
}

} // namespace pg
