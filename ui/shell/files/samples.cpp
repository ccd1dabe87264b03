#include "ui/shell/files/samples.h"

#include "ui/shell/workspace.h"

#include <QDir>
#include <QStandardPaths>

namespace pg {
namespace {

bool copyMissingFiles(const QString& from, const QString& to) {
    if (QFileInfo(from).isDir()) {
        const auto copyEntry = [&](const QString& name) {
            return copyMissingFiles(from + '/' + name, to + '/' + name);
        };
        return std::ranges::all_of(QDir(from).entryList(), copyEntry);
    }
    return QFile::exists(to) || (QDir().mkpath(QFileInfo(to).path()) && QFile::copy(from, to) &&
                                 QFile::setPermissions(to, QFile::ReadOwner | QFile::WriteOwner));
}

} // namespace

std::vector<Sample> samples() {
    return {
        {"model.ckpt.meta", QObject::tr("Checkpoint graph"), QObject::tr("nodes and collections")},
        {"keras_saved_model", QObject::tr("Keras SavedModel"), QObject::tr("layers and weights")},
        {"two_outputs", QObject::tr("Small SavedModel"), QObject::tr("a signature with two outputs")},
        {"constants.pb", QObject::tr("Tensors"), QObject::tr("one of each data type")},
        {"train.tfrecord", QObject::tr("TFRecord shard"), QObject::tr("examples with images")},
        {"events.out.tfevents.1700000000.host.1.0.v2", QObject::tr("Event log"),
         QObject::tr("from a training run")},
        {"projector_config.pbtxt", QObject::tr("Projector config"), QObject::tr("in text format")},
    };
}

void openSample(Workspace& workspace, const Sample& sample) {
    const QString copy =
        QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/samples/" + sample.name;
    if (copyMissingFiles(":/samples/" + sample.name, copy))
        workspace.open({copy});
    else
        workspace.notices().postError(
            {Error::Kind::Io, QObject::tr("The sample cannot be written here."), {copy}});
}

} // namespace pg
