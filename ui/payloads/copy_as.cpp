#include "ui/payloads/copy_as.h"

#include "proto/document/convert/convert.h"
#include "proto/document/convert/transcode.h"
#include "ui/editors/notation.h"
#include "ui/shell/workspace.h"

#include <QApplication>
#include <QClipboard>
#include <QPointer>

namespace pg {
namespace {

enum class CopyForm : std::uint8_t { Text, Json, Hex, Base64, Path };

struct CopyRequest {
    Selection selection;
    CopyForm form = CopyForm::Text;
    bool allowLoss = false;
};

Result<std::string> convertedForCopy(const Node& node, Encoding to, bool allowLoss, Progress& progress) {
    StringSink sink;
    PG_TRY(convert(node, sink, {.to = to, .allowLoss = allowLoss, .sinkIsDiscardable = true}, progress));
    return sink.take();
}

/// A message in text has to be encoded first.
Result<std::string> binaryForCopy(const Node& node, bool allowLoss, Progress& progress) {
    if (node.kind() == Node::Kind::Message && node.syntax() == Syntax::Text)
        return convertedForCopy(node, Encoding::Binary, allowLoss, progress);
    return node.bytes().toString();
}

Result<QString> spellForCopy(const Node& node, const CopyRequest& request, Progress& progress) {
    if (request.form == CopyForm::Path)
        return QString::fromStdString(node.path());
    if (request.form == CopyForm::Text)
        return exactText(textForReading(node));
    const Result<std::string> bytes =
        request.form == CopyForm::Json ? convertedForCopy(node, Encoding::Json, request.allowLoss, progress)
                                       : binaryForCopy(node, request.allowLoss, progress);
    PG_TRY(bytes);
    return request.form == CopyForm::Json  ? exactText(*bytes)
           : request.form == CopyForm::Hex ? hexText(*bytes)
                                           : base64Text(*bytes);
}

/// A list has no bytes or JSON of its own, so its elements stand in for it, one to a line.
Selection elementsForCopy(const Selection& selection, CopyForm form) {
    const Node list = selection.count() == 1 ? selection.first() : Node();
    if (!list || form == CopyForm::Text || form == CopyForm::Path || !list.parent() ||
        (list.kind() != Node::Kind::List && list.kind() != Node::Kind::Map))
        return selection;
    Selection elements;
    elements.addElements(list, 0, list.count());
    return elements;
}

Result<QString> textForCopy(const CopyRequest& request, const Node& root, Progress& progress) {
    const Node whole = root.scanned(progress);
    if (!whole)
        return Error::cancelled();
    const Selection selection = elementsForCopy(request.selection.under(whole), request.form);
    constexpr Count mostValues = 1'000'000;
    if (selection.count() > mostValues)
        return Error::refused(
            QObject::tr("Up to %1 values can be copied at once.").arg(formatCount(mostValues)));
    const std::vector<Node> nodes = selection.nodes();
    Offset size = 0;
    for (const Node& node : nodes)
        size += request.form == CopyForm::Path ? 0 : node.size();
    PG_TRY(checkFitsClipboard(size));
    progress.start(selection.count());
    QString text;
    for (const Node& node : nodes) {
        const Result<QString> part =
            progress.isCancelled() ? Error::cancelled() : spellForCopy(node, request, progress);
        PG_TRY(part);
        text += text.isEmpty() || text.endsWith('\n') ? *part : '\n' + *part;
        progress.advance(1);
    }
    return text;
}

void copyAs(Workspace& workspace, Job& job, const QPointer<DocumentSession>& session, CopyRequest request) {
    const Node first = request.selection.first();
    job.start(
        QObject::tr("Copying"),
        [request, root = Node::root(first.snapshot(), first.interpretation())](Progress& progress) {
            return textForCopy(request, root, progress);
        },
        [&workspace, &job, session, request](const Result<QString>& text) mutable {
            if (text) {
                QApplication::clipboard()->setText(*text);
                return workspace.showStatus(QObject::tr("Copied"));
            }
            request.allowLoss = true;
            std::vector<Notice::Button> buttons;
            if (text.error().kind == Error::Kind::Loss)
                buttons.push_back({QObject::tr("Copy Anyway"), [&workspace, &job, session, request] {
                                       copyAs(workspace, job, session, request);
                                   }});
            if (session)
                session->notices().postError(text.error(), std::move(buttons));
        });
}

bool canCopyAs(Node node, CopyForm form) {
    if (form == CopyForm::Path || form == CopyForm::Text)
        return form == CopyForm::Path || node.isPresent();
    if (node.kind() == Node::Kind::List || node.kind() == Node::Kind::Map)
        node = node.at(0);
    if (!node.isPresent())
        return false;
    if (form == CopyForm::Json || (node.kind() == Node::Kind::Message && node.syntax() == Syntax::Text))
        return node.messageType() != nullptr;
    return node.syntax() != Syntax::Text || isStringOrBytes(node.valueType().type);
}

} // namespace

void installCopyAs(Workspace& workspace) {
    const auto job = std::make_shared<Job>();
    int order = 250;
    const auto add = [&](const QString& id, const QString& text, CopyForm form, bool isWhole) {
        const auto chosen = [isWhole](const DocumentSession& session) {
            return isWhole || session.selection().empty()
                       ? Selection(isWhole ? session.root() : session.current())
                       : session.selection();
        };
        workspace.addAction({.id = (isWhole ? "edit.copyDocumentAs." : "edit.copyAs.") + id,
                             .text = text,
                             .menu = ActionSpec::Menu::Edit,
                             .submenu = isWhole ? QObject::tr("Copy Document As") : QObject::tr("Copy As"),
                             .order = order++ + (isWhole ? 20 : 0),
                             .shortcut = form == CopyForm::Path
                                             ? QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_C)
                                             : QKeySequence(),
                             .inContextMenu = !isWhole,
                             .runOn =
                                 [&workspace, job, chosen, form](DocumentSession& session) {
                                     copyAs(workspace, *job, &session, {chosen(session), form});
                                 },
                             .enabledWhen =
                                 [chosen, form](const DocumentSession& session) {
                                     return canCopyAs(chosen(session).first(), form);
                                 }});
    };
    for (const bool isWhole : {false, true}) {
        add("text", QObject::tr("&Text Format"), CopyForm::Text, isWhole);
        add("json", QObject::tr("&JSON"), CopyForm::Json, isWhole);
        add("hex", QObject::tr("&Hex"), CopyForm::Hex, isWhole);
        add("base64", QObject::tr("&Base64"), CopyForm::Base64, isWhole);
        if (!isWhole)
            add("path", QObject::tr("&Path"), CopyForm::Path, false);
    }
}

} // namespace pg
