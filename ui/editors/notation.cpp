#include "ui/editors/notation.h"

#include "proto/document/file/payload_text.h"
#include "ui/common/look.h"

#include <QTextDocument>

namespace pg {
namespace {

QString inLinesOf(std::size_t count, std::string_view bytes, QString (*spellLine)(std::string_view)) {
    QStringList lines;
    for (std::size_t at = 0; at < bytes.size(); at += count)
        lines << spellLine(bytes.substr(at, count));
    return lines.join('\n');
}

Result<std::string> readDigits(const QString& text, std::optional<Payload> (*decode)(std::string_view),
                               const QString& refusal) {
    if (text.trimmed().isEmpty())
        return std::string();
    std::optional<Payload> payload = decode(text.toStdString());
    return payload ? Result<std::string>(std::move(payload->bytes)) : Error::invalid(refusal);
}

} // namespace

Notation textNotationFor(std::string_view bytes) {
    if (isPlainText(bytes))
        return Notation::Text;
    const QByteArray text(bytes.data(), std::ssize(bytes));
    const bool isCrLf = text.count('\n') == text.count("\r\n") &&
                        isPlainText(QByteArray(text).replace("\r\n", "\n").toStdString());
    return isCrLf ? Notation::CrLfText : Notation::Escaped;
}

QString spell(std::string_view bytes, Notation notation) {
    switch (notation) {
    case Notation::Text: return exactText(bytes);
    case Notation::CrLfText: return exactText(bytes).remove('\r');
    case Notation::Escaped: return escapedText(bytes, true);
    case Notation::Hex: return inLinesOf(16, bytes, hexText);
    default: return inLinesOf(36, bytes, base64Text);
    }
}

Result<std::string> readSpelt(const QString& text, Notation notation) {
    switch (notation) {
    case Notation::Text: return text.toStdString();
    case Notation::CrLfText: return QString(text).replace('\n', "\r\n").toStdString();
    case Notation::Escaped: return unescapedBytes(text);
    case Notation::Hex:
        return readDigits(
            text, decodeHex,
            QObject::tr("This is not hex. Each byte takes two of the digits 0 to 9 and a to f."));
    default:
        return readDigits(text, decodeBase64,
                          QObject::tr("This is not base64: a character is missing or does not belong."));
    }
}

QString typedText(const QTextDocument& document) {
    return document.toRawText().replace(QChar::ParagraphSeparator, '\n').replace(QChar::LineSeparator, '\n');
}

QString hexText(std::string_view bytes) {
    return QString::fromStdString(toHexText(bytes));
}

QString base64Text(std::string_view bytes) {
    return QString::fromStdString(toBase64Text(bytes));
}

Status checkFitsClipboard(Offset size, Offset most) {
    if (size <= most)
        return {};
    return Error{
        Error::Kind::Limit,
        QObject::tr("%1 is too much for the clipboard, which takes up to %2. Save it to a file instead.")
            .arg(formatSize(size), formatSize(most)),
        {}};
}

} // namespace pg
