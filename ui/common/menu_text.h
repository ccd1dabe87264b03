#pragma once

#include <QString>

namespace pg {

/// A file's text as part of a menu item: short, and with no mnemonic.
inline QString menuText(const std::string& text) {
    constexpr int longestEnd = 30;
    QString shown = QString::fromStdString(text);
    if (shown.size() > 2 * longestEnd)
        shown = shown.left(longestEnd) + u'…' + shown.right(longestEnd);
    return shown.replace('&', QStringLiteral("&&"));
}

/// A menu's text as it reads.
inline QString withoutMnemonic(QString text) {
    for (qsizetype at = text.indexOf('&'); at >= 0; at = text.indexOf('&', at + 1))
        text.remove(at, 1);
    return text;
}

} // namespace pg
