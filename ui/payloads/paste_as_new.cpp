#include "ui/payloads/paste_as_new.h"

#include "ui/shell/workspace.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <QUrl>

namespace pg {
namespace {

/// Hex or base64 is how a payload travelled, not how it should be saved.
Result<Document> openPayload(Rope payload, const OpenOptions& options, Progress& progress) {
    Result<Document> document = openBytes(std::move(payload), {}, options, progress);
    if (document)
        std::erase_if(document->format.wrappings, isSpelling);
    return document;
}

QStringList filesOnClipboard(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    return paths;
}

void pasteAsNew(Workspace& workspace, Job& job) {
    const QMimeData* data = QApplication::clipboard()->mimeData();
    if (const QStringList paths = data ? filesOnClipboard(*data) : QStringList(); !paths.empty())
        return workspace.open(paths);
    const QByteArray text = data ? data->text().toUtf8() : QByteArray();
    if (text.trimmed().isEmpty())
        return workspace.notices().post(
            {Notice::Level::Info,
             QObject::tr("The clipboard has no text. Copy hex, base64, an escaped "
                         "string, text format or JSON, and paste again."),
             {},
             "paste"});
    workspace.notices().dismiss("paste");
    job.start(
        QObject::tr("Opening"),
        [text, options = workspace.openOptions()](Progress& progress) {
            return openPayload(Rope(text.toStdString()), options, progress);
        },
        [&workspace](Result<Document> document) {
            if (document)
                workspace.adopt(*std::move(document), QObject::tr("Pasted"));
            else if (document.error().kind != Error::Kind::Cancelled)
                workspace.notices().post({Notice::Level::Error, document.error().describe(), {}, "paste"});
        });
}

} // namespace

void installPasteAsNew(Workspace& workspace) {
    workspace.addAction(
        {.id = "file.pasteAsNew",
         .text = QObject::tr("&Paste as New"),
         .menu = ActionSpec::Menu::File,
         .order = 150,
         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_V,
         .icon = Glyph::Paste,
         .run = [&workspace, job = std::make_shared<Job>()] { pasteAsNew(workspace, *job); }});
}

} // namespace pg
