#pragma once

#include <QSyntaxHighlighter>

namespace pg {

/// Colours text format and JSON, neither of which has a token that spans lines.
class TextHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override;
};

} // namespace pg
