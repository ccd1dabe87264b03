#include "ui/editors/exact_text.h"

#include "proto/syntax/text_literal.h"

#include <QStringDecoder>

#include <algorithm>

namespace pg {
namespace {

/// QTextDocument uses these characters for its own structure.
bool hasLayoutCharacters(std::string_view bytes) {
    return std::ranges::any_of(exactText(bytes), [](QChar c) {
        return c == QChar::LineSeparator || c == QChar::ParagraphSeparator ||
               c == QChar::ObjectReplacementCharacter || c.isNonCharacter();
    });
}

bool isControlByte(char c) {
    return (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t') || c == '\x7f';
}

} // namespace

bool isPlainText(std::string_view bytes) {
    return isValidUtf8(bytes) && std::ranges::none_of(bytes, isControlByte) && !hasLayoutCharacters(bytes);
}

QString exactText(std::string_view utf8) {
    QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom);
    return decoder(QByteArrayView(utf8.data(), std::ssize(utf8)));
}

QString escapedText(std::string_view bytes, bool keepLineFeeds) {
    const Escaping escaping = hasLayoutCharacters(bytes) ? Escaping::Ascii : Escaping::Utf8;
    std::string text;
    for (std::size_t end = 0; keepLineFeeds && (end = bytes.find('\n')) != std::string_view::npos;) {
        appendEscaped(text, bytes.substr(0, end), escaping, '\0');
        text += '\n';
        bytes.remove_prefix(end + 1);
    }
    appendEscaped(text, bytes, escaping, '\0');
    return exactText(text);
}

Result<std::string> unescapedBytes(const QString& text) {
    std::string literal = "\"";
    bool isEscaped = false;
    for (const char c : text.toStdString()) {
        if (!isEscaped && (c == '"' || c == '\n'))
            literal += c == '"' ? "\\\"" : "\\n";
        else
            literal += c;
        isEscaped = !isEscaped && c == '\\';
    }
    std::string bytes;
    if (isEscaped || !appendUnquoted(bytes, literal + '"'))
        return Error::invalid(QObject::tr("A backslash starts an escape here, such as \\n, \\x1f or \\377. "
                                          "Type \\\\ for the backslash itself."));
    return bytes;
}

} // namespace pg
