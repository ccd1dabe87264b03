#include "proto/query/text/message_text.h"

#include "proto/document/check.h"
#include "proto/document/convert/convert.h"
#include "proto/document/convert/json_import.h"
#include "proto/document/convert/transcode.h"
#include "proto/document/scan/item.h"
#include "proto/query/text/patch.h"
#include "proto/query/text/source_lines.h"

#include <set>

namespace pg {
namespace {

constexpr Offset previewSize = 64 << 10;

bool hasOwnSource(const Node& message) {
    return message.body().syntax == Syntax::Text && message.body().laterParts.empty();
}

SourceLines sourceOf(const Node& message, Offset most = mostEditedText) {
    return {message.body().span.prefix(most).toString(), !message.parent().isNull()};
}

/// A text widget lays out a whole line at once, which for a very long one takes seconds.
MessageText cutToSize(MessageText shown) {
    constexpr std::size_t longestLine = 32 << 10;
    constexpr std::size_t longestPreviewLine = 1000;
    const auto lineAt = [&](std::size_t at) {
        return std::string_view(shown.text).substr(at, shown.text.find('\n', at) - at);
    };
    shown.isComplete = shown.isComplete && std::ssize(shown.text) <= mostEditedText;
    for (std::size_t at = 0; shown.isComplete && at < shown.text.size(); at += lineAt(at).size() + 1)
        shown.isComplete = lineAt(at).size() <= longestLine;
    if (shown.isComplete)
        return shown;
    std::string preview;
    for (std::size_t at = 0; at < shown.text.size() && std::ssize(preview) < previewSize;
         at += lineAt(at).size() + 1)
        preview.append(lineAt(at).substr(0, longestPreviewLine))
            .append(lineAt(at).size() > longestPreviewLine ? "…\n" : "\n");
    shown.text = std::move(preview);
    return shown;
}

Result<MessageText> jsonOf(const Node& message) {
    if (message.size() > mostEditedText)
        return Error{
            Error::Kind::Limit,
            QObject::tr(
                "This message is too large to show as JSON. Select a part of it, or save it as JSON."),
            {}};
    StringSink sink;
    PG_TRY(convert(message, sink, {.to = Encoding::Json, .allowLoss = true}));
    return cutToSize({TextForm::Json, sink.take()});
}

/// Without lenses, since bytes that hold a message are strings in the text.
Node rootLike(const Node& message, Snapshot snapshot) {
    const Interpretation plain{message.interpretation()->schemas, message.messageType()};
    return Node::root(std::move(snapshot), std::make_shared<const Interpretation>(plain));
}

Result<Node> parseAs(const Node& message, TextForm form, std::string text) {
    if (form == TextForm::TextFormat)
        return rootLike(message, Snapshot(Rope(std::move(text)), Syntax::Text));
    const Result<JsonImport> imported = importJson(text, *message.messageType(), Syntax::Wire);
    PG_TRY(imported);
    if (imported->loss)
        return *imported->loss;
    return rootLike(message, imported->snapshot);
}

/// Problems that the text had before it was edited are the file's, and do not stand in the way.
Status refuseNewMistakes(const Node& before, const Node& after, bool takesNumberedFields) {
    const Result<CheckReport> old = check(before);
    const Result<CheckReport> now = check(after);
    PG_TRY(old);
    PG_TRY(now);
    std::multiset<QString> known;
    for (const Problem& problem : old->problems)
        known.insert(problem.message);
    for (const Problem& problem : now->problems) {
        const bool isNumbered = problem.kind == Problem::Kind::Unknown && takesNumberedFields &&
                                isFieldNumber(after.locate(problem.where.offset).name());
        const bool isExcused = isNumbered || problem.kind == Problem::Kind::MissingField ||
                               !known.extract(problem.message).empty();
        if (!isExcused)
            return Error{Error::Kind::Invalid,
                         problem.message,
                         {.line = problem.where.line, .column = problem.where.column}};
    }
    return {};
}

} // namespace

Result<MessageText> textOf(const Node& message, TextForm form) {
    if (form == TextForm::Json)
        return jsonOf(message);
    if (!hasOwnSource(message))
        return cutToSize(
            {form,
             textForReading(message, (message.size() > mostEditedText ? previewSize : mostEditedText) + 1),
             false, message.size() <= mostEditedText});
    const bool isComplete = message.body().span.size() <= mostEditedText;
    return cutToSize(
        {form, sourceOf(message, isComplete ? mostEditedText : previewSize).shown(), true, isComplete});
}

Status applyText(Edit& edit, const Node& message, const MessageText& shown, std::string_view edited) {
    const Result<MessageText> now =
        message.hasFields() ? textOf(message, shown.form) : MessageText{.isComplete = false};
    if (!now || !now->isComplete || now->text != shown.text)
        return Error::refused(
            QObject::tr("The message has changed since this text was shown. Copy what you need, "
                        "and discard the rest."));
    if (edited == shown.text)
        return {};
    const Result<Node> before = parseAs(message, shown.form, shown.text);
    const Result<Node> after = parseAs(message, shown.form, std::string(edited));
    PG_TRY(before);
    PG_TRY(after);
    if (shown.form == TextForm::TextFormat)
        PG_TRY(refuseNewMistakes(*before, *after, !shown.isSource));
    if (!shown.isSource)
        return patch(edit, message, *before, *after);
    Result<std::string> source = sourceOf(message).restored(edited);
    PG_TRY(source);
    return edit.overwrite(message, {0, message.body().span.size()}, *std::move(source));
}

} // namespace pg
