#pragma once

#include "ui/editors/exact_text.h"

class QTextDocument;

namespace pg {

/// A way to spell bytes for editing, from which the same bytes come back.
enum class Notation : std::uint8_t { Text, CrLfText, Escaped, Hex, Base64 };

/// The most readable of the first three that is exact for these bytes.
Notation textNotationFor(std::string_view bytes);

QString spell(std::string_view bytes, Notation notation);
Result<std::string> readSpelt(const QString& text, Notation notation);

/// Unlike QTextDocument::toPlainText(), keeps non-breaking spaces.
QString typedText(const QTextDocument& document);

/// On one line, for the clipboard.
QString hexText(std::string_view bytes);
QString base64Text(std::string_view bytes);

/// Fails for more than other programs can be expected to paste.
Status checkFitsClipboard(Offset size, Offset most = 64'000'000);

} // namespace pg
