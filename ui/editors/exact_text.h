#pragma once

#include "proto/io/result.h"

#include <string>
#include <string_view>

/// Carries bytes through Qt's text widgets, which would otherwise replace or drop some of them.
namespace pg {

/// Whether the bytes are UTF-8 that a text widget shows and gives back as it is. Line feeds count as such.
bool isPlainText(std::string_view bytes);

/// Unlike QString::fromUtf8(), keeps a byte order mark.
QString exactText(std::string_view utf8);

/// With backslash escapes for all that is not plain text. Line feeds are escaped too, unless they are kept.
QString escapedText(std::string_view bytes, bool keepLineFeeds = false);

/// The reverse of escapedText(). Quotes and line feeds stand for themselves.
Result<std::string> unescapedBytes(const QString& text);

} // namespace pg
