#include "proto/document/file/document.h"

#include "proto/syntax/framing.h"

#include <QStringList>

#include <algorithm>

namespace pg {
namespace {

QString titleOf(Wrapping wrapping) {
    switch (wrapping) {
    case Wrapping::Gzip: return "gzip";
    case Wrapping::Zlib: return "zlib";
    case Wrapping::Zstd: return "zstd";
    case Wrapping::Hex: return QObject::tr("hex");
    case Wrapping::Base64: return "base64";
    case Wrapping::Utf16: return "UTF-16";
    case Wrapping::Escaped: break;
    }
    return QObject::tr("escaped string");
}

} // namespace

std::optional<Encoding> Format::encodingToName() const {
    if (encoding == Encoding::Binary && std::ranges::any_of(wrappings, isSpelling))
        return std::nullopt;
    return encoding;
}

QString Format::describe() const {
    QStringList parts;
    if (encoding == Encoding::Json)
        parts += framing ? "JSON Lines" : "JSON";
    else
        parts += encoding == Encoding::Text ? QObject::tr("text") : QObject::tr("binary");
    if (framing && encoding == Encoding::Binary)
        parts += Framing::of(*framing).title();
    for (auto wrapping = wrappings.rbegin(); wrapping != wrappings.rend(); ++wrapping)
        parts += titleOf(*wrapping);
    return parts.join(" · ");
}

} // namespace pg
