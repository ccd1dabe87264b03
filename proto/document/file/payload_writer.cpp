#include "proto/document/file/payload_text.h"

#include "proto/syntax/text_literal.h"

#include <QRegularExpression>

namespace pg {
namespace {

void appendHexByte(std::string& out, unsigned char byte, bool isUpperCase) {
    const char* const digits = isUpperCase ? "0123456789ABCDEF" : "0123456789abcdef";
    out += digits[byte >> 4];
    out += digits[byte & 15];
}

bool isGraphic(char c) {
    return c >= ' ' && c <= '~';
}

std::string spellList(std::string_view bytes, const PayloadStyle& style) {
    const bool isDecimal = style.form == PayloadStyle::Form::Decimal;
    const std::size_t perGroup = isDecimal ? 1 : style.perGroup;
    std::string out;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const std::size_t column = style.perLine > 0 ? i % style.perLine : i;
        if (column == 0)
            out += i > 0 ? style.lineBreak + style.prefix : style.prefix;
        else if (perGroup > 0 && column % perGroup == 0)
            out += (style.separator.empty() ? ", " : style.separator) + style.prefix;
        if (isDecimal)
            out += std::to_string(style.isSigned ? int{static_cast<signed char>(bytes[i])} : bytes[i] & 0xff);
        else
            appendHexByte(out, bytes[i], style.isUpperCase);
    }
    return out;
}

std::string spellOffset(std::size_t offset) {
    return QByteArray::number(static_cast<qulonglong>(offset), 16).rightJustified(8, '0').toStdString();
}

std::string spellDumpLine(std::string_view bytes, const PayloadStyle& style) {
    const bool isXxd = style.form == PayloadStyle::Form::Xxd;
    std::string line = isXxd ? ":" : "";
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        line += isXxd ? (i % 2 == 0 ? " " : "") : (i % 8 == 0 ? "  " : " ");
        appendHexByte(line, bytes[i], style.isUpperCase);
    }
    line.resize(isXxd ? 43 : 52, ' ');
    std::string characters(bytes);
    std::ranges::replace_if(characters, std::not_fn(isGraphic), '.');
    return line + (isXxd ? characters : '|' + characters + '|');
}

std::string spellDump(std::string_view bytes, const PayloadStyle& style) {
    constexpr std::size_t perLine = 16;
    std::string out;
    for (std::size_t at = 0; at < bytes.size(); at += perLine)
        out += (at > 0 ? style.lineBreak : "") + spellOffset(at) +
               spellDumpLine(bytes.substr(at, perLine), style);
    if (style.form == PayloadStyle::Form::HexDump)
        out += style.lineBreak + spellOffset(bytes.size());
    return out;
}

std::string spellBase64(std::string_view bytes, const PayloadStyle& style) {
    const QByteArray digits =
        QByteArray::fromRawData(bytes.data(), std::ssize(bytes))
            .toBase64((style.isUrlSafe ? QByteArray::Base64UrlEncoding : QByteArray::Base64Encoding) |
                      (style.isPadded ? QByteArray::KeepTrailingEquals : QByteArray::OmitTrailingEquals));
    const qsizetype perLine = style.perLine > 0 ? static_cast<qsizetype>(style.perLine) : digits.size();
    std::string out;
    for (qsizetype at = 0; at < digits.size(); at += perLine)
        out += (at > 0 ? style.lineBreak : "") + digits.mid(at, perLine).toStdString();
    return out;
}

std::string spellEscaped(std::string_view bytes, const PayloadStyle& style) {
    const std::string quote = style.quote != '\0' ? std::string(1, style.quote) : "";
    std::string out = quote;
    bool followsHex = false;
    for (const char& c : bytes) {
        // C would read a hex digit as part of the escape before it, and bare blanks would be trimmed.
        const bool isPlain = isGraphic(c) && !quote.empty() && !(followsHex && std::isxdigit(c) != 0);
        followsHex = !isPlain && (style.hasHexEscapes || quote.empty());
        if (followsHex)
            appendHexByte(out += "\\x", c, false);
        else
            appendEscaped(out, {&c, 1}, Escaping::Ascii, style.quote);
    }
    return out + quote;
}

/// Brings the size in `char data[5] = {` or in `data_len = 5;` up to date.
std::string withSize(const std::string& text, std::size_t oldSize, std::size_t newSize) {
    if (text.find_first_of("[=") == std::string::npos)
        return text;
    const QRegularExpression stated(QString(R"((?<=\[|= )%1(?=[\];]))").arg(oldSize));
    return QString::fromLatin1(text.data(), std::ssize(text))
        .replace(stated, QString::number(newSize))
        .toLatin1()
        .toStdString();
}

std::string spellBody(std::string_view bytes, const PayloadStyle& style) {
    switch (style.form) {
    case PayloadStyle::Form::Hex:
    case PayloadStyle::Form::Decimal: return spellList(bytes, style);
    case PayloadStyle::Form::Xxd:
    case PayloadStyle::Form::HexDump: return spellDump(bytes, style);
    case PayloadStyle::Form::Base64: return spellBase64(bytes, style);
    case PayloadStyle::Form::Escaped: break;
    }
    return spellEscaped(bytes, style);
}

} // namespace

std::string encodePayload(std::string_view bytes, const PayloadStyle& style) {
    return withSize(style.opening, style.size, bytes.size()) + spellBody(bytes, style) +
           withSize(style.closing, style.size, bytes.size());
}

std::string toHexText(std::string_view bytes) {
    return QByteArray::fromRawData(bytes.data(), std::ssize(bytes)).toHex(' ').toStdString();
}

std::string toBase64Text(std::string_view bytes) {
    return spellBase64(bytes, {});
}

} // namespace pg
