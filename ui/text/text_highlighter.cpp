#include "ui/text/text_highlighter.h"

#include "ui/common/look.h"

#include <QApplication>
#include <QRegularExpression>

namespace pg {

void TextHighlighter::highlightBlock(const QString& line) {
    // A name, which keeps the colour of the text, and then one group for each of the tones.
    static const QRegularExpression token(
        QStringLiteral(R"re((?:"(?:[^"\\]++|\\.)*+"\s*:|[\w.]++\s*[:{<]|\[[\w./]++\]\s*[:{<]))re"
                       R"re(|(#.*)|("(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?))re"
                       R"re(|(-?[\d.][\w.+-]*+)|(-?\w++))re"));
    constexpr std::array tones{Tone::Muted, Tone::String, Tone::Number, Tone::Keyword};
    for (const QRegularExpressionMatch& match : token.globalMatch(line)) {
        if (const int group = match.lastCapturedIndex(); group > 0)
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      toneColor(tones[group - 1], QApplication::palette()));
    }
}

} // namespace pg
