#include "proto/lenses/onnx/external_data.h"

#include "proto/io/file_source.h"
#include "proto/lenses/support/nodes.h"

#include <QDir>
#include <QFileInfo>

namespace pg {
namespace {

QString externalSetting(const Fields& tensor, std::string_view key) {
    QString setting;
    tensor.forEachMessage("external_data", [&](const Fields& entry) {
        if (entry.string("key") == key)
            setting = QString::fromStdString(entry.string("value"));
    });
    return setting;
}

Result<Range> externalRange(const Fields& tensor, Offset size, const QString& path, Offset fileSize) {
    const QString offsetText = externalSetting(tensor, "offset");
    const QString lengthText = externalSetting(tensor, "length");
    bool isNumber = true;
    const Offset offset = offsetText.isEmpty() ? 0 : offsetText.toLongLong(&isNumber);
    if (!isNumber || offset < 0 || (!lengthText.isEmpty() && lengthText.toLongLong() != size))
        return Error::invalid(
            QObject::tr("The tensor takes %1 bytes, which its offset and length in %2 do not give.")
                .arg(QString::number(size), QFileInfo(path).fileName()));
    if (offset > fileSize || size > fileSize - offset)
        return Error::invalid(
            QObject::tr("%1 is cut short: it has %2 bytes, and the tensor takes %3 from byte %4.")
                .arg(QFileInfo(path).fileName(), QString::number(fileSize), QString::number(size),
                     QString::number(offset)));
    return Range{offset, offset + size};
}

bool isInside(const QString& path, const QString& folder) {
    return !folder.isEmpty() && path.startsWith(folder.endsWith('/') ? folder : folder + '/');
}

} // namespace

bool isExternalOnnxTensor(const Node& tensor) {
    return tensor.child("data_location").integer() == 1;
}

Result<QString> onnxExternalFile(const Fields& tensor, const QString& modelFile) {
    const QString location = externalSetting(tensor, "location");
    const QString shown = shortText(location.toStdString());
    if (modelFile.isEmpty())
        return Error::invalid(QObject::tr("The values are in “%1”, beside the model's file.").arg(shown));
    const Error outside = Error::refused(QObject::tr("The values are in “%1”, outside the model's folder, "
                                                     "which is not read. Move them beside the model.")
                                             .arg(shown));
    const QStringList steps = QString(location).replace('\\', '/').split('/');
    if (steps.front().isEmpty() || steps.front().contains(':') || steps.contains(".."))
        return outside;
    const QFileInfo model(modelFile);
    const QFileInfo data(model.dir(), location);
    if (!data.isFile())
        return Error{Error::Kind::NotFound,
                     QObject::tr("The values are in “%1”, which is not beside the model.").arg(shown)};
    // A download cache links both the model and its data into one other folder.
    const QString target = data.canonicalFilePath();
    if (!isInside(target, model.dir().canonicalPath()) && !isInside(target, model.canonicalPath()))
        return outside;
    return target;
}

Status checkOnnxExternalData(const Fields& tensor, const QString& modelFile, Offset size) {
    const Result<QString> path = onnxExternalFile(tensor, modelFile);
    PG_TRY(path);
    PG_TRY(externalRange(tensor, size, *path, QFileInfo(*path).size()));
    return {};
}

Result<Rope> readOnnxExternalData(const Fields& tensor, const QString& modelFile, Offset size) {
    const Result<QString> path = onnxExternalFile(tensor, modelFile);
    PG_TRY(path);
    const Result<LoadedFile> file = loadFile(*path);
    PG_TRY(file);
    const Result<Range> range = externalRange(tensor, size, *path, file->bytes.size());
    PG_TRY(range);
    return file->bytes.slice(*range);
}

} // namespace pg
