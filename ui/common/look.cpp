#include "ui/common/look.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QFontDatabase>
#include <QLabel>
#include <QLocale>
#include <QPainter>

#include <array>

namespace pg {
namespace {

bool hasDarkBase(const QPalette& palette) {
    return palette.color(QPalette::Base).lightness() < 128;
}

QColor blend(const QColor& from, const QColor& to, float share) {
    const auto between = [share](float a, float b) { return a + ((b - a) * share); };
    return QColor::fromRgbF(between(from.redF(), to.redF()), between(from.greenF(), to.greenF()),
                            between(from.blueF(), to.blueF()));
}

} // namespace

QColor toneColor(Tone tone, const QPalette& palette) {
    // In the order of Tone.
    constexpr std::array<QRgb, 8> onLight{0x646c78, 0x1f63d1, 0x17703a, 0x0b57b0,
                                          0x8038c4, 0x1a7f37, 0x9a5f00, 0xc4262e};
    constexpr std::array<QRgb, 8> onDark{0x969eab, 0x6ea8fe, 0x93d39b, 0x82b9ff,
                                         0xcfa6fa, 0x5bc470, 0xe3b341, 0xff8078};
    return (hasDarkBase(palette) ? onDark : onLight).at(static_cast<std::size_t>(tone));
}

QColor toneBackground(Tone tone, const QPalette& palette) {
    return blend(palette.color(QPalette::Base), toneColor(tone, palette), 0.16F);
}

QColor hitBackground(const QPalette& palette) {
    return hasDarkBase(palette) ? QColor(0x544200) : QColor(0xffec99);
}

QFont codeFont() {
    QFont font;
    font.setFamilies(QFontDatabase::systemFont(QFontDatabase::FixedFont).families());
    font.setStyleHint(QFont::Monospace);
    return font;
}

QLabel* plainLabel(const QString& text, QWidget* parent) {
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* hintLabel(const QString& text, QWidget* parent) {
    QLabel* label = plainLabel(text, parent);
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    label->setMargin(12);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

void paintHintIfEmpty(QAbstractItemView& view, const QString& hint) {
    if (view.model()->rowCount() > 0)
        return;
    QPainter painter(view.viewport());
    painter.setPen(toneColor(Tone::Muted, view.palette()));
    painter.drawText(view.viewport()->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     hint);
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString formatSize(std::int64_t bytes) {
    constexpr std::array units{"B", "kB", "MB", "GB", "TB"};
    auto amount = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; amount >= 999.5 && unit + 1 < units.size(); ++unit)
        amount /= 1000;
    const int decimals = unit == 0 || amount >= 9.95 ? 0 : unit >= 3 ? 2 : 1;
    return QLocale().toString(amount, 'f', decimals) + ' ' + units.at(unit);
}

QString formatCount(std::int64_t count) {
    QLocale locale;
    locale.setNumberOptions({}); // The C locale leaves the separators out by default.
    return (locale.language() == QLocale::C ? QLocale(QLocale::English) : locale).toString(qlonglong{count});
}

} // namespace pg
