#include "ui/value/value_files.h"

#include "proto/io/atomic_file.h"
#include "proto/io/file_source.h"
#include "ui/common/dialogs.h"
#include "ui/shell/workspace.h"

#include <QPointer>

namespace pg {

const FieldType& bytesTypeOf(const Node& node) {
    const FieldType& type = node.valueType();
    return isStringOrBytes(type.type) ? type : FieldType::plain(ValueType::Bytes);
}

void loadValueFromFile(Workspace& workspace, DocumentSession& session) {
    const QPointer alive(&session);
    const QString path = askOpenPath(workspace.window(), QObject::tr("Load the Value from a File"));
    if (path.isEmpty() || !alive)
        return;
    const Node node = session.currentValue();
    session.editInBackground(
        QObject::tr("Load %1").arg(QString::fromStdString(node.name())),
        [node, path](Edit& edit, const Node& root, Progress& progress) -> Status {
            const Result<LoadedFile> file = loadFile(path, progress);
            PG_TRY(file);
            if (file->bytes.size() > std::numeric_limits<std::int32_t>::max())
                return Error{Error::Kind::Limit, QObject::tr("A value must be smaller than 2 GiB."), {path}};
            const Node target = sameNodeUnder(root, node);
            if (!target)
                return Error::refused(QObject::tr("This value is no longer in the document."));
            return edit.set(target, {bytesTypeOf(target).type, 0, file->bytes.toString()});
        });
}

void saveValueToFile(Workspace& workspace, DocumentSession& session) {
    const Node node = session.currentValue();
    const std::string name = node.name().empty() ? "value" : node.name();
    const bool isText = node.kind() == Node::Kind::Scalar && node.valueType().type == ValueType::String;
    const QString path = askSavePath(workspace.window(), QObject::tr("Save the Value to a File"),
                                     QString::fromStdString(name) + (isText ? ".txt" : ".bin"));
    if (path.isEmpty())
        return;
    startJobFor(
        workspace, QObject::tr("Saving"),
        [node, path](Progress& progress) {
            const Rope bytes = node.bytes();
            return writeAtomically(
                path, [&](Sink& sink) { return sink.writeSpan(bytes.span()); },
                [&] { return progress.isCancelled() ? Error::cancelled() : bytes.verify(); });
        },
        [&workspace, path](const Status& status) {
            if (status)
                workspace.showStatus(QObject::tr("Saved %1").arg(path));
            else
                workspace.notices().postError(status.error());
        });
}

} // namespace pg
